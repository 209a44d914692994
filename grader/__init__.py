"""Steadfast: an autograder that writes its own test cases. docs/reference/python-api.md describes these names."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from grader.api import BadAssignment, BadInput, Finding, Grader, GraderFault, Note, ProblemReport, Report

__all__ = ["BadAssignment", "BadInput", "Finding", "Grader", "GraderFault", "Note", "ProblemReport", "Report"]


def __getattr__(name: str) -> Any:
    """Imported at first use, since every command passes through this file."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from grader import api

    return getattr(api, name)
