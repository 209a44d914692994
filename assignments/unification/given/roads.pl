road(ash, bray).
road(bray, cole).
road(ash, deal).
