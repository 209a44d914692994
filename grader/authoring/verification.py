"""All that `grader verify` and a draft's verification check, apart from the mutants."""

from collections.abc import Callable
from dataclasses import replace

from grader import grading
from grader.authoring.examples import check_examples
from grader.authoring.stubs import stub_warnings
from grader.model.runner import Runner
from grader.spec import Assignment


def verify(
    assignment: Assignment,
    plan: grading.Plan,
    runner: Runner,
    jobs: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> grading.Verification:
    """`grading.verify`, with the examples and the warnings about stubs."""
    graded, examples = grading.verify(assignment, plan, runner, jobs, advance), check_examples(assignment, runner)
    return replace(
        graded,
        disagreements=(*graded.disagreements, *examples.disagreements),
        warnings=(*graded.warnings, *examples.warnings, *stub_warnings(assignment, plan, runner)),
        examples=examples.examples,
    )
