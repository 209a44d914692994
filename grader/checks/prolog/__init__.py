"""Checks of Prolog programs, one module or package each."""
