"""A class's mistakes, grouped by the edit that repairs them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.model.report import Location
from grader.service.context import Service
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Student, gradebook
from grader.service.paging import Page
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.locations import RunLocation
from grader.storage.tables.submissions import Submission


class RepairGroup(NamedTuple):
    problem: str
    change: str
    students: int


class Repaired(NamedTuple):
    submission_id: int
    students: Sequence[Student]
    location: Location


def repair_groups(session: Session, work: Mapping[int, Sequence[Student]], problem: str) -> list[RepairGroup]:
    """Of one problem, or with "" of all. The largest comes first."""
    repaired = select(Submission.id, RunLocation.problem, RunLocation.change)
    repaired = repaired.join(RunLocation, RunLocation.run_id == Submission.run_id).where(Submission.id.in_(work))
    sizes: Counter[tuple[str, str]] = Counter()
    for submission_id, wrong, change in session.execute(repaired):
        if change and problem in ("", wrong):
            sizes[wrong, change] += len(work[submission_id])
    return sorted((RepairGroup(*key, size) for key, size in sizes.items()), key=lambda each: (-each.students, each))


def list_repaired(
    service: Service, assignment: Assignment, problem: str, change: str, page_number: int
) -> tuple[Sequence[Repaired], Page]:
    """The attempts that count and that this change repairs, in the order of their arrival."""
    with service.read() as session:
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
        alike = select(Submission.id, RunLocation).join(RunLocation, RunLocation.run_id == Submission.run_id)
        alike = alike.where(Submission.id.in_(work), RunLocation.problem == problem, RunLocation.change == change)
        rows = session.execute(alike.order_by(Submission.id)).all()
    page = Page.of(len(rows), page_number)
    return [Repaired(key, work[key], row.location) for key, row in page.rows(rows)], page
