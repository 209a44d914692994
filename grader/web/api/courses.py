"""Listing, creating and archiving courses."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from grader.service.accounts.people import enrolments_of
from grader.service.courses.archiving import set_archived
from grader.service.courses.creation import create_own_course
from grader.storage.tables import courses
from grader.web import access, current
from grader.web.api.base import answers, blueprint
from grader.web.api.paging import ByName, Page, page

Role = Literal["student", "ta", "instructor"]


class Course(BaseModel):
    id: str
    title: str
    timezone: str
    role: Role = Field(description="Yours.")
    archived: bool


class Courses(Page):
    items: list[Course]


class NewCourse(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    id: str = Field("", description="By default, it is made of the title.")
    title: str
    timezone: str = Field(description="As in `Europe/Berlin`.")


@blueprint.get("/courses")
@access.signed_in
@answers(Courses, tags=["courses"])
def list_courses(query: ByName) -> Courses:
    """The courses that you are in."""
    own = query.of(enrolments_of(current.service(), current.person().id), lambda each: each.course.slug)
    return page(Courses, [_course(each.course, each.role) for each in own], "id", query.limit)


@blueprint.post("/courses")
@access.creator
@answers(Course, 201, errors=(409,), tags=["courses"])
def create_course(json: NewCourse) -> tuple[Course, int]:
    """Create a course, with you as its instructor. For those whom an administrator has allowed it."""
    course = create_own_course(current.service(), current.person(), json.id, json.title, json.timezone)
    return _course(course, "instructor"), 201


@blueprint.post("/courses/<course>/archive")
@access.instructor
@access.also_archived
@answers(Course, tags=["courses"])
def archive_course(course: str) -> Course:
    """Make a course read-only. For instructors."""
    return _course(set_archived(current.service(), current.course(), True, actor_id=current.person().id), "instructor")


@blueprint.delete("/courses/<course>/archive")
@access.instructor
@access.also_archived
@answers(Course, tags=["courses"])
def unarchive_course(course: str) -> Course:
    """Take a course out of the archive. For instructors."""
    return _course(set_archived(current.service(), current.course(), False, actor_id=current.person().id), "instructor")


def _course(course: courses.Course, role: str) -> Course:
    return Course(id=course.slug, title=course.title, timezone=course.timezone, role=role, archived=course.is_archived)
