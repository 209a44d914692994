"""Many submissions to one assignment."""

import traceback
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from grader.grading.parallel import in_order
from grader.grading.plan import Plan
from grader.grading.scoring import grade
from grader.model.errors import GraderFault
from grader.model.files import Files
from grader.model.report import Report
from grader.model.runner import Runner


@dataclass(frozen=True)
class Submission:
    name: str
    files: Files
    only: Collection[str] | None = None
    """The problems to grade, if not all."""


def grade_all(
    plan: Plan, submissions: Iterable[Submission], runner: Runner, jobs: int = 1
) -> Iterator[tuple[Submission, Report | GraderFault]]:
    """Each submission with its report, in their order. A fault of ours on one does not stop the rest."""

    def attempt(submission: Submission) -> Report | GraderFault:
        try:
            return grade(plan, submission.files, runner, submission.name, submission.only)
        except GraderFault as fault:
            return fault
        except Exception:
            return GraderFault(f"a bug in the grader.\n{traceback.format_exc()}")

    return in_order(attempt, submissions, jobs)
