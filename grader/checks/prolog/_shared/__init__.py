"""What the Prolog checks share. The underscore keeps it from being offered as a check."""
