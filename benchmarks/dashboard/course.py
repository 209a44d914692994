"""A large course, written straight into the tables. Its reports are made up: pages are measured here, not grading."""

# Rows extend one another with `dict(row, column=value)`, so all are written that way.
# ruff: noqa: C408

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import case, func, insert, select, text, update
from sqlalchemy.orm import Session

from grader import spec
from grader.model.report import Finding, Part, ProblemReport, Report
from grader.service.assignments.versions import make_current
from grader.service.context import Service
from grader.service.courses import courses
from grader.service.dashboard.mistake_signatures import described, signature
from grader.service.regrades import regrades
from grader.storage.base import Base
from grader.storage.files import store_files
from grader.storage.grade_revisions import install_triggers, remove_triggers
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.behaviours import Behaviour, RunBehaviour
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.feedback import Comment, RegradeRequest
from grader.storage.tables.jobs import Job
from grader.storage.tables.marks import Mark, MarkingShare, Override
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.people import Person
from grader.storage.tables.policies import StoredExtension, StoredPolicy
from grader.storage.tables.submissions import ProblemScore, Run, Submission

FOLDER = Path(__file__).parents[2] / "assignments" / "lists"
PROOF = b"  proof:\n    check: manual\n    task: Prove that it ends\n    rubric: {Base case: 1, Step: 2}\n"
TAS = 20
MISTAKES = 150
"""For each problem. As in a real class, a few are common and most are rare."""

Rows = dict[type[Base], list[dict[str, Any]]]


@dataclass(frozen=True)
class Size:
    students: int = 2000
    assignments: int = 12
    submissions: int = 100_000
    with_findings: bool = True
    """Without them a run has only its score, which is all that grades need, and the course is filled much sooner."""

    def __str__(self) -> str:
        return f"{self.students:,} students, {self.assignments} assignments, {self.submissions:,} submissions"


class NoQueue:
    def wake(self, workers: int) -> None:
        pass


def fill(service: Service, size: Size) -> None:
    """Make the course `large` in an empty database. Person 1 teaches it, and the last person is a student."""
    chance, ids = random.Random(0), itertools.count(1)
    start = service.now() - timedelta(weeks=size.assignments)
    students = range(TAS + 2, TAS + 2 + size.students)
    with service.write() as session:
        course = courses.add_course(session, start, "large", "A large course", "America/New_York")
        course.grace_days = 5
        _insert(session, _people(course, students, start))
        remove_triggers(session.connection())  # as for any bulk copy
        # With the course, because publishing later would compare the whole class's grades each time.
        dues = (start + timedelta(weeks=week + 1, days=2) for week in range(size.assignments))
        assignments = [_assignment(session, course, week, due) for week, due in enumerate(dues)]
    for week, (assignment, loaded) in enumerate(assignments):
        with service.write() as session:
            uploads = (size.submissions + week) // size.assignments
            rows = _work(session, chance, ids, assignment, loaded, students, uploads, size.with_findings)
            _insert(session, rows | _staff_work(assignment, students, rows[Submission], "proof" in loaded.problems))
            session.execute(update(Submission).filter_by(assignment_id=assignment.id).values(run_id=Submission.id))
    with service.write() as session:
        install_triggers(session.connection())
    if not service.database.is_sqlite:
        with service.write() as session:
            for table in (Person, Submission, Job, Run):
                name = table.__tablename__
                session.execute(text(f"SELECT setval(pg_get_serial_sequence('{name}', 'id'), max(id)) FROM {name}"))
    _preview_regrade(service, assignment)
    if not service.database.is_sqlite:
        with service.write() as session:
            session.execute(text("ANALYZE"))


def upload_again(service: Service, size: Size) -> None:
    """A class does not hold still: someone's attempt at the first assignment arrives once more."""
    with service.write() as session:
        chance = random.Random(session.scalar(select(func.max(Submission.id))))
        chosen = select(Submission.__table__).filter_by(id=chance.randint(1, size.submissions // size.assignments))
        row = dict(session.execute(chosen).mappings().one())
        del row["id"]
        session.execute(insert(Submission).values(row))


def _preview_regrade(service: Service, assignment: Assignment) -> None:
    """One submission in ten gets the result of the one before it."""
    regrades.start(service, assignment, 1)
    copied = [column for column in Run.__table__.columns if column.name not in ("id", "job_id", "submission_id")]
    like = case((Job.submission_id % 10 == 0, Job.submission_id - 1), else_=Job.submission_id)
    runs = select(Job.id, Job.submission_id, *copied).join(Run, Run.id == like).where(Job.kind == "regrade")
    with service.write() as session:
        session.execute(insert(Run).from_select(["job_id", "submission_id", *copied], runs))
        session.execute(update(Job).filter_by(kind="regrade").values(state="done", finished_at=service.now()))


def _insert(session: Session, rows: Rows) -> None:
    for table, values in rows.items():
        if values:
            session.connection().execute(insert(table), values)


def _people(course: Course, students: range, now: datetime) -> Rows:
    everyone = range(1, students.stop)
    roles = {key: "student" if key in students else "ta" if key > 1 else "instructor" for key in everyone}
    return {
        Person: [
            dict(id=key, login=f"p{key}@example.edu", name=f"Given{key} Family{key * 7919 % 10007}", created_at=now)
            for key in everyone
        ],
        Enrolment: [
            dict(course_id=course.id, person_id=key, role=role, section=f"Lab {key % TAS}", student_id=f"{key:08}")
            for key, role in roles.items()
        ],
    }


def _assignment(session: Session, course: Course, week: int, due: datetime) -> tuple[Assignment, spec.Assignment]:
    """Every third has a proof to mark, and every fourth is done in pairs; the last has both."""
    files = dict(spec.read_folder(FOLDER))
    files["assignment.yaml"] += PROOF if week % 3 == 2 else b""
    loaded = spec.load(files, f"week{week + 1}")
    assignment = make_current(session, due - timedelta(weeks=1), course.id, files, loaded, due_at=due, actor_id=1)
    policy = dict(late_penalty=10, cooldown_seconds=0, counts="best", partners=week % 4 == 3)
    session.merge(StoredPolicy(assignment_id=assignment.id, **policy))
    session.flush()
    return assignment, loaded


def _work(
    session: Session,
    chance: random.Random,
    ids: Iterator[int],
    assignment: Assignment,
    loaded: spec.Assignment,
    students: range,
    uploads: int,
    with_findings: bool,
) -> Rows:
    assert assignment.due_at
    outcomes = [_outcomes(name, each.points) for name, each in loaded.problems.items() if not each.by_hand]
    behaviours = _behaviours(session, assignment, outcomes)
    weights = list(itertools.accumulate([9, *(1 / rank for rank in range(1, MISTAKES + 1))]))
    paired = students[-(len(students) // 4 * 2) :] if session.get_one(StoredPolicy, assignment.id).partners else []
    partners = {person: paired[place ^ 1] for place, person in enumerate(paired)}
    same = dict(assignment_id=assignment.id)
    version = dict(version_id=assignment.version_id)
    rows: Rows = {table: [] for table in (Submission, Job, Run, ProblemScore, RunBehaviour, SharedSubmission)}
    rows[Pairing] = [dict(same, person_id=one, partner_id=other) for one, other in partners.items()]
    rows[Comment] = [
        dict(
            same, behaviour_id=behaviours[id(each[1])], text="See the notes.", author_id=2, created_at=assignment.due_at
        )
        for each in outcomes
    ]
    files = store_files(session, loaded.material.solution)
    # About one upload in twenty is late, and one student in fifty hands nothing in.
    moments = sorted(assignment.due_at - timedelta(days=chance.triangular(-1, 7, 0.5)) for _ in range(uploads))
    for moment in moments:
        key, person = next(ids), chance.choice(students[len(students) // 50 :])
        problems = [chance.choices(each, cum_weights=weights)[0] for each in outcomes]
        score, most = sum(each.score for each in problems), sum(each.max_score for each in problems)
        if not with_findings:
            problems = []
        report = Report(submission=loaded.submit[0], score=score, max_score=most, problems=tuple(problems))
        own = dict(version, id=key, person_id=person)
        rows[Submission].append(
            dict(own, **same, files=files, checksum=f"{key:064x}", arrived_at=moment, status="graded")
        )
        times = dict.fromkeys(("created_at", "ready_at", "started_at", "finished_at"), moment)
        rows[Job].append(
            dict(
                own, **times, kind="grade", course_id=assignment.course_id, submission_id=key, state="done", priority=0
            )
        )
        scores = dict(score=score, max_score=most, visible_score=score, visible_max_score=most)
        made = dict(engine="none", grader_version="0", seconds=0, created_at=moment, report_json=report.as_json())
        rows[Run].append(dict(version, **scores, **made, id=key, job_id=key, submission_id=key))
        for each in problems:
            rows[RunBehaviour].append(dict(run_id=key, behaviour_id=behaviours[id(each)]))
            rows[ProblemScore].append(
                dict(run_id=key, problem=each.id, score=each.score, max_score=each.max_score, hidden=False)
            )
        if person in partners:
            rows[SharedSubmission].append(dict(submission_id=key, person_id=partners[person]))
    return rows


def _outcomes(name: str, points: float) -> list[ProblemReport]:
    """The right one, and then each mistake."""
    modes = [f"{name}({first}, {second})" for first in "+-" for second in "+-"]
    outcomes = []
    for number in range(MISTAKES + 1):
        failed = modes[: number and 1 + number % 4]
        message, query = f"`{name}/2` accepts a wrong answer", f"{name}([a, b], {number})"
        findings = [
            Finding(kind="wrong_answer", message=message, query=query, mode=mode, expected="false.", actual="true.")
            for mode in failed
        ]
        parts = tuple(Part(name=mode, credit=mode not in failed, cases=200) for mode in modes)
        score = points * (1 - len(failed) / 4)
        outcomes.append(
            ProblemReport(id=name, score=score, max_score=points, cases=800, findings=findings, parts=parts)
        )
    return outcomes


def _behaviours(session: Session, assignment: Assignment, outcomes: list[list[ProblemReport]]) -> dict[int, int]:
    """The id of each outcome's row, by the outcome's identity."""
    by_signature = {signature(each): each for problem in outcomes for each in problem}
    rows = [dict(described(each), assignment_id=assignment.id, signature=key) for key, each in by_signature.items()]
    _insert(session, {Behaviour: rows})
    stored = session.execute(select(Behaviour.signature, Behaviour.id).filter_by(assignment_id=assignment.id))
    return {id(by_signature[key]): row_id for key, row_id in stored}


def _staff_work(assignment: Assignment, students: range, submissions: list[dict[str, Any]], by_hand: bool) -> Rows:
    rows: Rows = defaultdict(list)
    last, now = {each["person_id"]: each["id"] for each in submissions}, assignment.due_at
    for person in students:
        whose, ta = dict(assignment_id=assignment.id, person_id=person), 2 + person % TAS
        rows[MarkingShare].append(dict(whose, marker_id=ta))
        if person % 25 == 0:
            rows[StoredExtension].append(dict(whose, days=2, attempts=0, excused=person % 100 == 0, reason="Ill"))
        if person % 50 == 23:
            rows[Override].append(dict(whose, points=7, reason="Agreed", author_id=ta, created_at=now))
        if person in last and person % 30 == 0:
            asked = dict(submission_id=last[person], student_id=person, text="Please look again.", created_at=now)
            rows[RegradeRequest].append(dict(asked, assignment_id=assignment.id))
        if person in last and by_hand and person % 10:
            mark = dict(problem="proof", points=2, criteria={"Base case": 1, "Step": 1}, remark="", revision=1)
            rows[Mark].append(dict(whose, **mark, submission_id=last[person], marker_id=ta, marked_at=now))
            entry = dict(action="mark.set", summary=f"Marked proof in submission {last[person]}: 2", details={})
            rows[AuditEntry].append(dict(entry, course_id=assignment.course_id, actor_id=ta, created_at=now))
    return rows
