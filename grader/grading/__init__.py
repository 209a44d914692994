"""Compiles an assignment to a plan, once, and replays the plan for each submission."""

from grader.grading.batch import Submission, grade_all
from grader.grading.cache import cached_plan
from grader.grading.plan import Plan, compile_plan, plan_key
from grader.grading.scoring import grade
from grader.grading.verification import Verification, verify

__all__ = [
    "Plan",
    "Submission",
    "Verification",
    "cached_plan",
    "compile_plan",
    "grade",
    "grade_all",
    "plan_key",
    "verify",
]
