"""Checks of Prolog programs, one module or package each."""

from grader.checks.prolog._shared.typed_query import ask

__all__ = ["ask"]
