road(eden, deal).
road(deal, cole).
road(deal, bray).
road(cole, bray).
road(bray, ash).
