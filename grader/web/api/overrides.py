"""Grades that staff set in place of the derived ones."""

from pydantic import BaseModel, ConfigDict, Field

from grader.service.accounts.people import student_named
from grader.service.gradebook import overrides
from grader.web import access, current
from grader.web.api.base import answers, blueprint

PATH = f"{current.ASSIGNMENT_PATH}/overrides/<path:login>"


class Lifting(BaseModel):
    model_config = ConfigDict(extra="forbid")

    reason: str = Field(min_length=1, description="For the audit log.")


class NewOverride(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    points: float = Field(description="With two decimals at most.")
    reason: str = Field(min_length=1, description="The student sees it.")
    extra_credit: bool = Field(False, description="Allows up to twice the most that can be earned.")


class Override(BaseModel):
    login: str
    points: float | None = Field(description="Null once it is lifted.")


@blueprint.put(PATH)
@access.staff
@answers(Override, errors=(409,), tags=["grades"])
def set_override(course: str, assignment: str, login: str, json: NewOverride) -> Override:
    """Set a student's grade, whatever is uploaded later. For staff."""
    person = student_named(current.service(), current.course(), login)
    whose = *current.on_assignment(), person.id
    overrides.set_override(*whose, str(json.points), json.reason, extra_credit=json.extra_credit)
    return Override(login=person.login, points=json.points)


@blueprint.delete(PATH)
@access.staff
@answers(Override, errors=(409,), tags=["grades"])
def lift_override(course: str, assignment: str, login: str, query: Lifting) -> Override:
    """Bring back a student's derived grade. For staff."""
    person = student_named(current.service(), current.course(), login)
    overrides.lift_override(*current.on_assignment(), person.id, query.reason)
    return Override(login=person.login, points=None)
