"""Checks of Python programs, one module or package each."""
