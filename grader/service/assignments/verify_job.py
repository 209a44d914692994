"""What `grader verify` does, for a draft on the site."""

from typing import Any

from grader import authoring, spec
from grader.model.errors import BadAssignment, Mistake
from grader.model.report import Value
from grader.service.assignments.plan_cache import plan_of
from grader.service.context import Service
from grader.storage.files import load_files


class Outline(Value):
    """What will be asked for one problem."""

    problem: str
    headline: str
    points: float
    hidden: bool
    lines: tuple[str, ...]
    bonus: bool = False


class DraftVerification(Value):
    mistakes: tuple[Mistake, ...] = ()
    """With any of these, nothing can be graded, and the other fields are empty."""
    disagreements: tuple[Mistake, ...] = ()
    warnings: tuple[Mistake, ...] = ()
    outlines: tuple[Outline, ...] = ()
    cases: int = 0
    samples: int = 0
    examples: int = 0


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        files = load_files(session, arguments["assignment"])
    try:
        verdict = _verify(service, spec.load(files, arguments["slug"]))
    except BadAssignment as error:
        verdict = DraftVerification(mistakes=error.mistakes)
    return verdict.model_dump(mode="json")


def _verify(service: Service, assignment: spec.Assignment) -> DraftVerification:
    plan = plan_of(service, assignment)
    result = authoring.verify(assignment, plan, service.runner)
    outlines = (
        Outline(
            problem=name,
            headline=problem.headline(),
            points=problem.points,
            hidden=problem.hidden,
            bonus=problem.bonus,
            lines=tuple(plan.problems[name].outline()),
        )
        for name, problem in assignment.problems.items()
    )
    return DraftVerification(
        disagreements=result.disagreements,
        warnings=result.warnings,
        outlines=tuple(outlines),
        cases=sum(problem.cases for problem in result.solution.problems),
        samples=len(result.samples),
        examples=result.examples,
    )
