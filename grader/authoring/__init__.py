"""Helps an author: drafts an assignment from a solution, and looks for the wrong programs that it would pass."""

from grader.authoring.mutation import Mutation, mutants_of, try_mutants
from grader.authoring.stubs import stub_warnings
from grader.authoring.verification import verify

__all__ = ["Mutation", "mutants_of", "stub_warnings", "try_mutants", "verify"]
