"""Pages about submissions."""
