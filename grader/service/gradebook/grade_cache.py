"""A class's derived grades, cached so that they cannot be stale.

Each student's entry has a key, made of all that its grades follow from: the code, the course's rules, and the revision
of the student's own rows, which the database moves (`grader.storage.grade_revisions`). An entry is used only while its
key is the current one, so nothing ever has to be invalidated.

Workers store the entries in the background, and a process keeps those that it has read or derived. A page never writes.
"""

import hashlib
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from zoneinfo import ZoneInfo

from cachetools import LRUCache, cached
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from grader.course.grades import StudentGrades, derive
from grader.course.packed_grades import pack, unpack
from grader.course.policy import CourseRules
from grader.service.context import Service
from grader.service.gradebook.policy_store import load_rules
from grader.service.gradebook.student_records import among, load_records
from grader.storage.database import insert
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.grade_cache import CachedGrades, GradeRevision

BATCH = 200
"""Students whose grades are derived, or stored, at a time."""


def _code_digest() -> str:
    digest = hashlib.sha256()
    for package in ("grader.model", "grader.course", "grader.storage", "grader.service"):
        for path in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(path.read_bytes())
    return digest.hexdigest()


CODE_DIGEST = _code_digest()
"""Read at import, because an upgrade may replace the files under a running process."""


class CacheEntry(NamedTuple):
    key: str
    student_grades: StudentGrades


def cached_grades(
    session: Session, course_id: int, rules: CourseRules, people: Collection[int]
) -> dict[int, StudentGrades]:
    """What `derive` gives for each of these students now: from this process, from the database, or derived afresh."""
    keys, memory = current_keys(session, course_id, rules), _memory(session.get_bind().engine, course_id)
    found = {person: entry for person in people if (entry := memory.get(person)) and entry.key == keys.get(person)}
    if missing := set(people) - found.keys():
        stored = dict(_stored(session, course_id, rules, {person: keys.get(person) for person in missing}))
        memory.update(stored)
        found |= stored
    by_student = {person: entry.student_grades for person, entry in found.items()}
    if missing := set(people) - found.keys():
        derived = derive_grades(session, rules, missing)
        memory.update(_unchanged(session, course_id, rules, keys, derived))
        by_student |= derived
    return {person: by_student[person] for person in people}


def derive_grades(session: Session, rules: CourseRules, people: Collection[int]) -> dict[int, StudentGrades]:
    """Without the cache. In batches, because PostgreSQL ends a transaction that sends nothing for 30 seconds."""
    by_student: dict[int, StudentGrades] = {}
    for batch in _batches(people):
        by_student |= {person: derive(rules, record) for person, record in load_records(session, rules, batch).items()}
    return by_student


def store_grades(service: Service, stopping: Callable[[], bool] = lambda: False) -> int:
    """Bring every course's stored entries up to date. Returns how many were written."""
    with service.read() as session:
        courses = session.scalars(select(Course).order_by(Course.id.desc())).all()
    written = 0
    for course in courses:
        with service.read() as session:
            rules, _ = load_rules(session, service.now(), course)
            outdated = _outdated(session, course.id, rules)
        for batch in _batches(outdated):
            if stopping():
                return written
            written += _store(service, course.id, rules, batch)
    return written


def _batches(people: Collection[int]) -> list[list[int]]:
    ids = list(people)
    return [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]


def _store(service: Service, course_id: int, rules: CourseRules, people: Collection[int]) -> int:
    with service.read() as session:
        keys = _outdated(session, course_id, rules, people)  # another worker may have been quicker
        entries = _unchanged(session, course_id, rules, keys, derive_grades(session, rules, keys))
    rows = [
        {"course_id": course_id, "person_id": person, "key": key, "data": pack(student_grades)}
        for person, (key, student_grades) in sorted(entries.items())
    ]
    if rows:
        with service.write() as session:
            upsert = insert(session, CachedGrades)
            replaced = {"key": upsert.excluded.key, "data": upsert.excluded.data}
            upsert = upsert.on_conflict_do_update(index_elements=["course_id", "person_id"], set_=replaced)
            session.connection().execute(upsert, rows)
    return len(rows)


@cached(LRUCache(8), lock=Lock())
def _memory(engine: Engine, course_id: int) -> dict[int, CacheEntry]:
    """By person."""
    return {}


def _stored(
    session: Session, course_id: int, rules: CourseRules, keys: Mapping[int, str | None]
) -> Iterator[tuple[int, CacheEntry]]:
    query = select(CachedGrades.person_id, CachedGrades.key, CachedGrades.data).filter_by(course_id=course_id)
    for person, key, data in session.connection().execute(query.where(*among(CachedGrades.person_id, keys))):
        if key == keys.get(person):
            yield person, CacheEntry(key, unpack(rules, data))


def _outdated(
    session: Session, course_id: int, rules: CourseRules, people: Collection[int] | None = None
) -> dict[int, str]:
    """The current keys of the students whose stored entry has another, or who have none."""
    query = select(CachedGrades.person_id, CachedGrades.key).filter_by(course_id=course_id)
    stored = dict(session.connection().execute(query.where(*among(CachedGrades.person_id, people))).all())
    keys = current_keys(session, course_id, rules, people)
    return {person: key for person, key in keys.items() if stored.get(person) != key}


def _unchanged(
    session: Session, course_id: int, rules: CourseRules, keys: Mapping[int, str], derived: Mapping[int, StudentGrades]
) -> dict[int, CacheEntry]:
    """Entries for those whose key is still the one from before their rows were read.

    On PostgreSQL each statement sees the latest commits, so the others' grades may not be those of any one revision.
    """
    after = current_keys(session, course_id, rules, derived)
    return {
        person: CacheEntry(key, derived[person])
        for person, key in after.items()
        if person in derived and key == keys.get(person)
    }


def current_keys(
    session: Session, course_id: int, rules: CourseRules, people: Collection[int] | None = None
) -> dict[int, str]:
    """For the course's current students."""
    query = (
        select(Enrolment.person_id, GradeRevision.token)
        .outerjoin(GradeRevision, GradeRevision.person_id == Enrolment.person_id)
        .where(Enrolment.course_id == course_id, Enrolment.role == "student", ~Enrolment.dropped)
        .where(*among(Enrolment.person_id, people))
        .order_by(GradeRevision.token)
    )
    digest_of_rules = _rules_digest(rules)
    keys: dict[int, str] = {}
    for person, token in session.connection().execute(query).all():
        keys[person] = f"{keys.get(person, digest_of_rules)} {token or ''}"
    return keys


def _rules_digest(rules: CourseRules) -> str:
    years = {
        graded.policy.due.year + later for graded in rules.assignments.values() if graded.policy.due for later in (0, 1)
    }
    offsets = [_utc_offsets(rules.zone, year) for year in sorted(years)]
    return hashlib.blake2b(repr((CODE_DIGEST, rules, offsets)).encode(), digest_size=16).hexdigest()


@cache
def _utc_offsets(zone: str, year: int) -> str:
    """Days late follow the zone's clocks, and an update of the system's zone data can change those."""
    days = (datetime(year, 1, 1, tzinfo=UTC) + timedelta(days=day) for day in range(366))
    return " ".join(f"{day.astimezone(ZoneInfo(zone)):%z}" for day in days)
