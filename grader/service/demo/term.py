"""The demo's course, its assignments, and the uploads of the weeks before today."""

import random
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import update
from sqlalchemy.orm import Session

from grader import spec
from grader.course.policy import Policy
from grader.model.files import Files
from grader.service.accounts.people import enrol
from grader.service.assignments.versions import make_current
from grader.service.courses.courses import add_course
from grader.service.demo import programs
from grader.service.demo.people import INSTRUCTOR, SECTIONS, STUDENTS, TAS, login_of
from grader.service.gradebook.policy_store import store_policy
from grader.service.queue.handlers import enqueue_job
from grader.service.submissions.uploads import add_submission
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course
from grader.storage.tables.jobs import Job
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.policies import StoredExtension

TITLE = "Logic Programming (demo)"
DUE_IN_DAYS = {"family": -17, "lists": -10, "resolution": -3, "hanoi": 5, "graph-search": 12}
IN_PAIRS = "graph-search"
TO_TRY = "hanoi"
"""The student whom visitors sign in as has not started this one."""
SEED = 11
"""Leaves that student a few mistakes to read about, one of them with a comment."""
EXTENDED = {"family": 24, "lists": 17}
"""That student's extra days, so that a visitor's upload is not late."""


class Upload(NamedTuple):
    arrived_at: datetime
    assignment: Assignment
    people: Sequence[int]
    """The uploader first."""
    files: Files


def add_term(session: Session, now: datetime, slug: str, password_hash: str) -> None:
    start = now - timedelta(days=28)
    course = add_course(session, start, slug, TITLE, "Europe/London")
    course.grace_days = 2
    instructor, students = _add_people(session, start, course, password_hash)
    tonight = now.astimezone(course.zone).replace(hour=20, minute=0, second=0, microsecond=0)
    uploads: list[Upload] = []
    for name, days in DUE_IN_DAYS.items():
        loaded = _load(name)
        due = tonight + timedelta(days=days)
        assignment = make_current(session, start, course.id, loaded.files, loaded, due_at=due, actor_id=instructor)
        store_policy(session, start, assignment, Policy(due=due, late_penalty=10, partners=name == IN_PAIRS))
        if name in EXTENDED:
            whose = {"assignment_id": assignment.id, "person_id": students[0]}
            session.add(StoredExtension(**whose, days=EXTENDED[name], attempts=0, excused=False, reason="Joined late"))
        teams = _add_pairs(session, assignment, students) if name == IN_PAIRS else [[each] for each in students]
        rush = min(due, tonight + timedelta(days=1))
        uploads += (each for each in _uploads(assignment, loaded, teams, rush) if each.arrived_at < now)
    for arrived_at, assignment, (uploader, *partners), files in sorted(uploads, key=lambda each: each.arrived_at):
        submission = add_submission(session, assignment, uploader, files, arrived_at, background=True)
        session.add_all(SharedSubmission(submission_id=submission.id, person_id=each) for each in partners)
    # The queue's figures are real ones, so these jobs must not seem to have waited for weeks.
    session.execute(update(Job).filter_by(course_id=course.id).values(created_at=now, ready_at=now))
    enqueue_job(session, now, "demo", {"course": slug}, course_id=course.id)


def _load(name: str) -> spec.Assignment:
    own = programs.HERE / name
    folder = own if own.is_dir() else resources.files("grader.assignments") / name
    return spec.load(spec.read_folder(Path(str(folder))), name)


def _add_people(session: Session, now: datetime, course: Course, password_hash: str) -> tuple[int, list[int]]:
    roles = {INSTRUCTOR: "instructor"} | dict.fromkeys(TAS, "ta") | dict.fromkeys(STUDENTS, "student")
    members = {name: enrol(session, now, course, login_of(name), name, role) for name, role in roles.items()}
    for member in members.values():
        member.person.password_hash = password_hash
    for number, name in enumerate(STUDENTS):
        members[name].section, members[name].student_id = SECTIONS[number % len(SECTIONS)], f"{41007 + 13 * number:07}"
    return members[INSTRUCTOR].person_id, [members[name].person_id for name in STUDENTS]


def _add_pairs(session: Session, assignment: Assignment, students: Sequence[int]) -> list[list[int]]:
    """The last four are still looking."""
    pairs = [list(students[first : first + 2]) for first in range(0, len(students) - 4, 2)]
    for pair in pairs:
        for one, other in (pair, pair[::-1]):
            session.add(Pairing(assignment_id=assignment.id, person_id=one, partner_id=other))
    session.add_all(Pairing(assignment_id=assignment.id, person_id=each, seeking=True) for each in students[-4:])
    return pairs


def _uploads(
    assignment: Assignment, loaded: spec.Assignment, teams: Sequence[Sequence[int]], rush: datetime
) -> Iterator[Upload]:
    """Most start shortly before `rush`, a few after it, and a few never. Every demo has the same uploads."""
    answers = programs.answers_to(loaded)
    for number, team in enumerate(teams):
        chance = random.Random(f"{loaded.name} {SEED + number}")
        if (chance.random() < 0.06) if number else loaded.name == TO_TRY:
            continue
        skill = 0.35 + 0.6 * ((number * 7 + 6) % 30) / 30
        moment = rush - timedelta(days=chance.triangular(-1.5, 9, 1) if number else 6.3)
        for files in programs.attempts(loaded.submit[0], answers, skill, chance):
            yield Upload(moment, assignment, team, files)
            moment += timedelta(minutes=chance.uniform(6, 200))
