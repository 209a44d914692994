"""Idle workers try programs with full marks on fresh cases. Only staff see what they find, and no grade changes."""
