"""Prolog programs, loaded in a sandbox and asked to run the goals of grader/runtimes/prolog."""

from grader.engines.prolog.outcomes import Outcome
from grader.engines.prolog.session import Loading, Reply, Session
from grader.engines.prolog.syntax import atom, items, string

__all__ = ["Loading", "Outcome", "Reply", "Session", "atom", "items", "string"]
