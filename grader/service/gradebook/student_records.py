"""What students have done and been granted, read in a fixed number of statements.

Every table that `load_records` reads must be in `grader.storage.grade_revisions.WATCHED`, and a test checks that.
Versions and problems' scores need not be, since their rows never change.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select, union_all
from sqlalchemy.orm import Session

from grader.course.counted_results import counted_mark
from grader.course.policy import Attempt, CourseRules, Extension, Override, StudentWork
from grader.course.timing import BY_THE_CLOCK, Timing
from grader.service.gradebook.counted_scores import RUN_COLUMNS, counted_scores
from grader.storage.tables import marks
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.people import Person
from grader.storage.tables.policies import StoredExtension
from grader.storage.tables.submissions import STANDS, Run, Submission

Record = dict[int, StudentWork]
"""By assignment."""

_PAIRING = select(Pairing.partner_id).filter_by(assignment_id=bindparam("assignment"), person_id=bindparam("person"))
_PARTNER = select(Person).where(Person.id == _PAIRING.scalar_subquery())
_FAILED = Submission.status == "failed"
_TIMING = (Submission.is_timed, Submission.called_late, Submission.days_late)


def load_records(session: Session, rules: CourseRules, people: Collection[int]) -> dict[int, Record]:
    records = _load_decisions(session, rules, people)
    _add_attempts(session, rules, records)
    return records


def awaited_releases(
    session: Session, now: datetime, rules: CourseRules, people: Collection[int]
) -> dict[int, frozenset[int]]:
    """For each student, the assignments whose hidden problems `rules` show, although their own release is to come.

    Partners wait for each other, since each sees the results of what the other uploads.
    """
    hiding = {key: each for key, each in rules.assignments.items() if any(problem.hidden for problem in each.problems)}
    released = {key: each for key, each in hiding.items() if each.policy.is_released(now)}
    unreleased = frozenset(hiding.keys() - released.keys())
    if not released:
        return dict.fromkeys(people, unreleased)

    pairs = select(Pairing.person_id, Pairing.assignment_id, Pairing.partner_id).where(
        Pairing.assignment_id.in_(released), Pairing.partner_id.is_not(None), *among(Pairing.person_id, people)
    )
    has_pairs = any(each.policy.partners for each in released.values())
    partners = {(person, key): other for person, key, other in session.execute(pairs) if other} if has_pairs else {}
    records = _load_decisions(session, replace(rules, assignments=released), {*people, *partners.values()})

    def is_awaited(person: int, key: int) -> bool:
        works = [records[person].get(key, StudentWork())]
        if other := partners.get((person, key)):
            theirs = records[other].get(key, StudentWork())
            works += [] if theirs.extension.excused else [theirs]
        releases = (released[key].policy.times_for(work, rules.zone).release for work in works)
        return any(release is None or now < release for release in releases)

    return {person: unreleased | {key for key in released if is_awaited(person, key)} for person in people}


def _load_decisions(session: Session, rules: CourseRules, people: Collection[int]) -> dict[int, Record]:
    """Records without their attempts: what staff have granted, marked and overridden, and the sections."""
    records: dict[int, Record] = {person: {} for person in people}

    def rows(table: type[StoredExtension | marks.Mark | marks.Override], *columns: Any, only: Any = True) -> Any:
        query = select(table.person_id, table.assignment_id, *columns).where(table.assignment_id.in_(rules.assignments))
        found = session.connection().execute(query.where(only, *among(table.person_id, people))).all()
        return (row for row in found if row[0] in records)

    points: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
    marked: dict[tuple[int, int], dict[str, int]] = defaultdict(dict)
    columns = (marks.Mark.problem, marks.Mark.points, marks.Mark.out_of, marks.Mark.submission_id)
    for person, key, problem, given, out_of, submission in rows(marks.Mark, *columns, only=marks.MARK_STANDS):
        if most := rules.assignments[key].by_hand.get(problem):
            points[person, key][problem], marked[person, key][problem] = counted_mark(given, out_of, most), submission
    for (person, key), given in points.items():
        records[person][key] = StudentWork(marks=given, marked_attempts=marked[person, key])
    granted = (StoredExtension.days, StoredExtension.attempts, StoredExtension.excused)
    for person, key, *extension in rows(StoredExtension, *granted):
        records[person][key] = records[person].get(key, StudentWork())._replace(extension=Extension(*extension))
    overridden = (marks.Override.points, marks.Override.reason, marks.Override.extra)
    for person, key, *override in rows(marks.Override, *overridden):
        records[person][key] = records[person].get(key, StudentWork())._replace(override=Override(*override))
    _add_sections(session, rules, records)
    return records


def _add_sections(session: Session, rules: CourseRules, records: Mapping[int, Record]) -> None:
    deadlines: dict[str | None, set[int]] = defaultdict(set)
    for key, graded in rules.assignments.items():
        for names in (graded.policy.sections, *(former.sections for former in graded.policy.former_deadlines)):
            for name in names:
                deadlines[name].add(key)
    if not deadlines:
        return
    members = select(Enrolment.person_id, Enrolment.section).filter_by(course_id=rules.course_id)
    for person, section in session.connection().execute(members.where(*among(Enrolment.person_id, records))):
        for key in deadlines[section] if person in records else ():
            records[person][key] = records[person].get(key, StudentWork())._replace(section=section)


def _add_attempts(session: Session, rules: CourseRules, records: Mapping[int, Record]) -> None:
    columns = (Submission.assignment_id, Submission.id, Submission.arrived_at, _FAILED, *_TIMING, *RUN_COLUMNS)
    parts = (
        part.outerjoin(Run, Run.id == Submission.run_id) for part in _credited(rules.assignments, records, *columns)
    )
    rows = [row for row in session.connection().execute(union_all(*parts)).all() if row[0] in records]
    scores = counted_scores(session, [(rules.assignments[row[1]], row[-len(RUN_COLUMNS) :]) for row in rows])
    attempts: dict[tuple[int, int], list[Attempt]] = defaultdict(list)
    for (person, key, submission, arrived, failed, timed, late, days, *_), counted in zip(rows, scores, strict=True):
        timing = BY_THE_CLOCK if timed and late is None and days is None else Timing(timed, late, days)
        if counted is None:
            attempt = Attempt(submission, arrived, None, failed, timing=timing)
        else:
            attempt = Attempt(submission, arrived, counted.score, False, counted.bonus, counted.unchecked, timing)
        attempts[person, key].append(attempt)
    for (person, key), made in attempts.items():
        made.sort(key=lambda attempt: (attempt.arrived, attempt.id))
        decided = records[person].get(key)
        records[person][key] = decided._replace(attempts=tuple(made)) if decided else StudentWork(tuple(made))


def partner_of(session: Session, assignment_id: int, person_id: int) -> Person | None:
    return session.scalar(_PARTNER, {"assignment": assignment_id, "person": person_id})


def _credited(assignments: Collection[int], people: Collection[int], *columns: Any) -> list[Select[Any]]:
    """Two queries, for own and for shared submissions that are not set aside. The first column is the person."""
    own = select(Submission.person_id, *columns).select_from(Submission)
    shared = select(SharedSubmission.person_id, *columns).select_from(SharedSubmission).join(Submission)
    named = among(SharedSubmission.person_id, people)
    # `+ 0` keeps SQLite from trying each named person on each of the course's submissions.
    shared_assignment = Submission.assignment_id + 0 if named else Submission.assignment_id
    return [
        own.where(STANDS, Submission.assignment_id.in_(list(assignments)), *among(Submission.person_id, people)),
        shared.where(STANDS, shared_assignment.in_(list(assignments)), *named),
    ]


def among(column: Any, people: Collection[int] | None) -> list[ColumnElement[bool]]:
    """A filter on these people, or none if they are so many that reading all rows is quicker."""
    return [column.in_(list(people))] if people is not None and len(people) <= 500 else []
