"""Pages about a course and its people."""
