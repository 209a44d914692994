"""What staff see of a whole class, and what they do about it. Each page starts from the one gradebook."""
