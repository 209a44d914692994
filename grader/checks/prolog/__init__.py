"""Checks of Prolog programs, one module or package each."""

from grader.checks.prolog._ask import ask

__all__ = ["ask"]
