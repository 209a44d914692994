"""Assignments packed for other platforms."""
