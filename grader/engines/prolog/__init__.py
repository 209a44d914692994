"""Prolog programs, loaded in a sandbox and asked to run the goals of grader/runtimes/prolog."""

from grader.engines.prolog.outcomes import Outcome
from grader.engines.prolog.session import GoalFailed, Loading, Quotes, Reply, Session
from grader.engines.prolog.syntax import atom, indicators, items, string

__all__ = ["GoalFailed", "Loading", "Outcome", "Quotes", "Reply", "Session", "atom", "indicators", "items", "string"]
