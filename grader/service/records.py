"""What students have done and been granted, read in a fixed number of statements."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Select,
    bindparam,
    case,
    cast,
    func,
    or_,
    select,
    union_all,
)
from sqlalchemy.orm import Session

from grader.course.policy import Allowance, Attempt, Override, Terms, Work
from grader.storage.tables import marks
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.people import Person
from grader.storage.tables.policies import StoredAllowance
from grader.storage.tables.submissions import Run, Submission

Record = dict[int, Work]
"""By assignment."""

_PAIRING = select(Pairing.partner_id).filter_by(assignment_id=bindparam("assignment"), person_id=bindparam("person"))
_PARTNER = select(Person).where(Person.id == _PAIRING.scalar_subquery())
_FAILED = Submission.status == "failed"
# Changes with all that can change about a submission, so that the sum over a student's tells whether any has changed.
_STAMP = cast(Submission.id, BigInteger) * (2 * func.coalesce(Submission.run_id, 0) + case((_FAILED, 2), else_=1))


def load_records(session: Session, terms: Terms, people: Collection[int]) -> dict[int, Record]:
    records = load_decisions(session, terms, people)
    add_attempts(session, terms, records)
    return records


def load_decisions(session: Session, terms: Terms, people: Collection[int]) -> dict[int, Record]:
    """Records without their attempts: what staff have granted, marked and overridden."""
    records: dict[int, Record] = {person: {} for person in people}

    def rows(table: type[StoredAllowance | marks.Mark | marks.Override], *columns: Any) -> Any:
        query = select(table.person_id, table.assignment_id, *columns).where(table.assignment_id.in_(terms.tasks))
        found = session.connection().execute(query.where(*_among(table.person_id, people))).all()
        return (row for row in found if row[0] in records)

    points: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
    for person, key, problem, given in rows(marks.Mark, marks.Mark.problem, marks.Mark.points):
        points[person, key][problem] = given
    for (person, key), given in points.items():
        records[person][key] = Work(marks=given)
    granted = (StoredAllowance.days, StoredAllowance.attempts, StoredAllowance.excused)
    for person, key, *allowance in rows(StoredAllowance, *granted):
        records[person][key] = records[person].get(key, Work())._replace(allowance=Allowance(*allowance))
    for person, key, given, reason in rows(marks.Override, marks.Override.points, marks.Override.reason):
        records[person][key] = records[person].get(key, Work())._replace(override=Override(given, reason))
    return records


def add_attempts(session: Session, terms: Terms, records: Mapping[int, Record]) -> dict[int, int]:
    """Complete the records. Returns the stamps of what was read, as `load_stamps` gives them."""
    withheld = [key for key, task in terms.tasks.items() if task.withheld]
    score = case((Submission.assignment_id.in_(withheld), Run.visible_score), else_=Run.score)
    columns = (Submission.assignment_id, Submission.id, Submission.arrived_at, score, _FAILED, _STAMP)
    parts = (part.outerjoin(Run, Run.id == Submission.run_id) for part in _credited(terms.tasks, records, *columns))
    attempts: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    stamps = dict.fromkeys(records, 0)
    for person, key, submission, arrived, points, failed, stamp in session.connection().execute(union_all(*parts)):
        if person in records:
            attempts[person, key].append(Attempt(submission, arrived, points, failed and points is None))
            stamps[person] += stamp
    for (person, key), made in attempts.items():
        made.sort(key=lambda attempt: (attempt.arrived, attempt.id))
        decided = records[person].get(key)
        records[person][key] = decided._replace(attempts=made) if decided else Work(made)
    return stamps


def load_stamps(session: Session, terms: Terms, known: dict[int, Counter[int]]) -> Counter[int]:
    """For each person, a number that changes whenever an attempt of theirs arrives, fails or gets another run.

    `known` keeps them by assignment between calls. Only an assignment whose total has changed is read by person.
    """

    def sums(assignments: Collection[int], *, by_person: bool) -> Any:
        parts = []
        for part in _credited(assignments, None):
            groups: list[Any] = [Submission.assignment_id, *([part.selected_columns[0]] if by_person else [])]
            parts.append(part.with_only_columns(*groups, func.sum(_STAMP)).group_by(*groups))
        return session.connection().execute(union_all(*parts))

    totals: Counter[int] = Counter()
    for key, stamp in sums(terms.tasks, by_person=False):
        totals[key] += int(stamp)
    own = {key: known.get(key, Counter()) for key in terms.tasks}
    fresh: dict[int, Counter[int]] = {key: Counter() for key in own if own[key].total() != totals[key]}
    for key, person, stamp in sums(fresh, by_person=True):
        fresh[key][person] += int(stamp)
    known.update(fresh)
    stamps: Counter[int] = Counter()
    for each in (own | fresh).values():
        stamps.update(each)
    return stamps


def counts_for(person_id: int) -> ColumnElement[bool]:
    """A condition on submissions: the person uploaded it, or their partner did for both."""
    shared = select(SharedSubmission.submission_id).filter_by(person_id=person_id)
    return or_(Submission.person_id == person_id, Submission.id.in_(shared))


def authors_of(session: Session, submission: Submission) -> list[int]:
    """The people whom a submission counts for, the uploader first."""
    shared = select(SharedSubmission.person_id).filter_by(submission_id=submission.id)
    return [submission.person_id, *session.scalars(shared)]


def partner_of(session: Session, assignment_id: int, person_id: int) -> Person | None:
    return session.scalar(_PARTNER, {"assignment": assignment_id, "person": person_id})


def _credited(assignments: Collection[int], people: Collection[int] | None, *columns: Any) -> list[Select[Any]]:
    """Two queries, for own and for shared submissions, whose first column is the person."""
    own = select(Submission.person_id, *columns).select_from(Submission)
    shared = select(SharedSubmission.person_id, *columns).select_from(SharedSubmission).join(Submission)
    return [
        part.where(Submission.assignment_id.in_(list(assignments)), *_among(part.selected_columns[0], people))
        for part in (own, shared)
    ]


def _among(column: Any, people: Collection[int] | None) -> list[ColumnElement[bool]]:
    """For most of a class, reading everyone's rows is quicker than naming each person."""
    return [column.in_(list(people))] if people is not None and len(people) <= 500 else []
