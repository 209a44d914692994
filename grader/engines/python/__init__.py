"""Runs Python programs in a sandbox, and hands back what they did as plain values."""

from grader.engines.python.budget import Budget, Measured
from grader.engines.python.outcomes import Failure, Opaque
from grader.engines.python.session import Call, Isolation, Session

__all__ = ["Budget", "Call", "Failure", "Isolation", "Measured", "Opaque", "Session"]
