"""What the Python checks share. The underscore keeps it from being offered as a check."""
