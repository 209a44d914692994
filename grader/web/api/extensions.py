"""More days, more attempts and excusals."""

from pydantic import BaseModel, ConfigDict, Field

from grader.course import policy
from grader.course.policy_form import MOST_ATTEMPTS, MOST_DAYS
from grader.service.accounts.people import student_named
from grader.service.gradebook import extensions
from grader.web import access, current
from grader.web.api.base import Time, answers, blueprint
from grader.web.api.paging import ByName, Page, page

PATH = f"{current.ASSIGNMENT_PATH}/extensions"


class Grant(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    days: int = Field(0, ge=0, le=MOST_DAYS, description="Calendar days added to the due and closing times.")
    attempts: int = Field(0, ge=0, le=MOST_ATTEMPTS, description="Added to the limit on attempts.")
    excused: bool = Field(False, description="The assignment does not count for this student.")
    reason: str = Field(min_length=1, description="For the audit log.")


class Extension(BaseModel):
    login: str
    days: int
    attempts: int
    excused: bool
    reason: str
    due_at: Time | None = Field(description="The student's own due time.")


class Extensions(Page):
    items: list[Extension]


@blueprint.get(PATH)
@access.staff
@answers(Extensions, tags=["extensions"])
def list_extensions(course: str, assignment: str, query: ByName) -> Extensions:
    """What students have been granted on an assignment, by login. For staff."""
    granted = extensions.list_granted(current.service(), current.course().id, assignment_id=current.assignment().id)
    items = [_extension(each) for each in query.of(granted, lambda each: each.person.login)]
    return page(Extensions, items, "login", query.limit)


@blueprint.put(f"{PATH}/<path:login>")
@access.staff
@answers(Extension, errors=(409,), tags=["extensions"])
def set_extension(course: str, assignment: str, login: str, json: Grant) -> Extension:
    """Replace what a student has been granted on an assignment. For staff."""
    return _grant(login, policy.Extension(json.days, json.attempts, json.excused), json.reason)


@blueprint.post(f"{PATH}/<path:login>")
@access.staff
@answers(Extension, errors=(409,), tags=["extensions"])
def add_extension(course: str, assignment: str, login: str, json: Grant) -> Extension:
    """Add to what a student has been granted on an assignment. For staff."""
    service, viewer, found = current.on_assignment()
    person, more = (
        student_named(service, viewer.course, login),
        policy.Extension(json.days, json.attempts, json.excused),
    )
    grants = extensions.grant_to(service, found, [person.login], more, json.reason, actor_id=viewer.person_id)
    return _extension(grants.granted[0])


@blueprint.delete(f"{PATH}/<path:login>")
@access.staff
@answers(Extension, errors=(409,), tags=["extensions"])
def remove_extension(course: str, assignment: str, login: str) -> Extension:
    """Take back what a student has been granted on an assignment. For staff."""
    return _grant(login, policy.Extension(), "")


def _grant(login: str, extension: policy.Extension, reason: str) -> Extension:
    service, viewer, assignment = current.on_assignment()
    person = student_named(service, viewer.course, login)
    return _extension(extensions.grant(service, assignment, person.id, extension, reason, actor_id=viewer.person_id))


def _extension(granted: extensions.Granted) -> Extension:
    return Extension(
        login=granted.person.login, **granted.extension._asdict(), reason=granted.reason, due_at=granted.due
    )
