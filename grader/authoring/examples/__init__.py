"""Checks the examples in an assignment's statement and starter against its solution."""

from grader.authoring.examples import prolog, python
from grader.authoring.examples.statement import Checked
from grader.checks.base import Bench
from grader.model.runner import Runner
from grader.spec import Assignment

__all__ = ["Checked", "check_examples"]


def check_examples(assignment: Assignment, runner: Runner) -> Checked:
    checked, material = Checked(), assignment.material
    if material.solution:
        with Bench(material, material.solution, runner) as bench:
            (prolog if assignment.language == "prolog" else python).check(assignment, bench, checked)
    return checked
