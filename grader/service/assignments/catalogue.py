"""Assignments to start from: those that come with the grader, and those of an instructor's other courses."""

from functools import cache
from importlib import resources
from typing import NamedTuple

from ruamel.yaml import YAML
from sqlalchemy import select

from grader import spec
from grader.model.files import Files
from grader.model.wording import listed
from grader.service import audit
from grader.service.accounts.people import enrolments_of
from grader.service.assignments.drafts import store_draft
from grader.service.context import Service
from grader.service.courses.courses import find_course, lock_course, unused_slug
from grader.service.errors import NotFound
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.drafts import Draft

_KEPT = select(Assignment).where(Assignment.state != "removed").order_by(Assignment.id)


class Entry(NamedTuple):
    course: Course | None
    """None for a shipped one."""
    slug: str
    title: str
    topic: str
    language: str
    problems: int
    max_score: float


@cache
def shipped_entries() -> list[Entry]:
    """In a teaching order."""
    loaded = {slug: spec.load(shipped_files(slug), slug) for slug in _topics()}
    return [
        Entry(None, slug, each.title, _topics()[slug], each.language, len(each.problems), each.max_score)
        for slug, each in loaded.items()
    ]


def shipped_files(slug: str) -> Files:
    if slug not in _topics():
        raise NotFound(f"No assignment {slug} comes with Steadfast.")
    with resources.as_file(resources.files("grader.assignments") / slug) as folder:
        return spec.read_folder(folder)


def course_entries(service: Service, course: str) -> list[Entry]:
    with service.read() as session:
        kept = _KEPT.filter_by(course_id=find_course(session, course).id)
        return [_entry(each) for each in session.scalars(kept)]


def course_files(service: Service, course: str, slug: str) -> Files:
    with service.read() as session:
        found = session.scalar(_KEPT.filter_by(course_id=find_course(session, course).id, slug=slug))
        if found is None:
            raise NotFound(f"{course} has no assignment {slug}.")
        return load_files(session, found.version.files)


def list_entries(service: Service, instructor: Enrolment) -> list[Entry]:
    """Their other courses' assignments, the newest course first, and then the shipped ones."""
    own = (each for course in _other_courses(service, instructor) for each in course_entries(service, course))
    return [*own, *shipped_entries()]


def entry_files(service: Service, instructor: Enrolment, source: str | None, slug: str) -> Files:
    """The whole folder. `source` is the id of another course, or None for a shipped assignment."""
    if source is None:
        return shipped_files(slug)
    if source not in _other_courses(service, instructor):
        raise NotFound(f"You teach no other course {source}.")
    return course_files(service, source, slug)


def draft_from(service: Service, instructor: Enrolment, source: str | None, slug: str) -> str:
    """Returns the draft's id, which is one that the course does not use yet, so that it replaces nothing."""
    files = entry_files(service, instructor, source, slug)
    with service.write() as session:
        lock_course(session, instructor.course_id)
        used = (select(table.slug).filter_by(course_id=instructor.course_id) for table in (Assignment, Draft))
        free = unused_slug(slug, {each for query in used for each in session.scalars(query)})
        store_draft(session, service.now(), instructor, free, files, None)
        summary = f"Drafted {free} from {slug} in {source or 'the catalogue'}"
        audit.record(session, service.now(), audit.Actor.of(instructor), "draft.copy", summary)
        return free


@cache
def _topics() -> dict[str, str]:
    return dict(YAML(typ="safe").load((resources.files("grader.assignments") / "catalogue.yaml").read_bytes()))


def _other_courses(service: Service, instructor: Enrolment) -> list[str]:
    own = enrolments_of(service, instructor.person_id)
    return [each.course.slug for each in own if each.role == "instructor" and each.course_id != instructor.course_id]


def _entry(assignment: Assignment) -> Entry:
    version = assignment.version
    names = [problem["id"] for problem in version.problems]
    topic = next((each.topic for each in shipped_entries() if each.title == version.title), None) or listed(names)
    return Entry(
        assignment.course, assignment.slug, version.title, topic, version.language, len(names), version.max_score
    )
