"""Pages for learning platforms."""
