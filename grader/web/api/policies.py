"""The rules of a course and of its assignments."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from grader.course.policy_form import MOST_DAYS, section_field
from grader.service.gradebook import policies
from grader.web import access, current
from grader.web.api.base import Time, answers, blueprint

COURSE_POLICY, POLICY = f"{current.COURSE_PATH}/policy", f"{current.ASSIGNMENT_PATH}/policy"
_TIME = "As in `2026-10-31 20:00`, in the course's zone, or ISO 8601 with an offset."


class CoursePolicy(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    grace_days: int = Field(0, ge=0, le=MOST_DAYS, description="Each student's, for the whole course.")
    drop_lowest: int = Field(0, ge=0, le=policies.MOST_DROPPED, description="How many grades the total leaves out.")


class SectionTimes(BaseModel):
    due: Time
    closes: Time | None = Field(description="If null, the assignment's, or the section's due time if that is later.")


class Policy(BaseModel):
    opens: Time | None
    due: Time | None
    closes: Time | None
    release: Time | None = Field(description="From then, students see the hidden problems.")
    late_penalty: float = Field(description="In percent, for each late day that no grace day covers.")
    max_grace_days: int | None
    max_attempts: int | None
    cooldown: int = Field(description="In minutes.")
    counts: Literal["best", "last"]
    partners: bool
    weight: float | None
    droppable: bool = Field(description="Whether it can be one of the lowest grades that the total leaves out.")
    lms_column: str | None
    lms_points: float | None = Field(description="What that column is out of. Exports are scaled to it.")
    sections: dict[str, SectionTimes] = Field(description="By name, those with a deadline of their own.")


class SectionChange(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    due: str | None = Field(None, description=_TIME)
    closes: str | None = Field(None, description=_TIME)


class PolicyChange(SectionChange):
    """What is left out stays as it is, and null takes a rule away."""

    opens: str | None = Field(None, description=_TIME)
    release: str | None = Field(None, description=_TIME)
    late_penalty: float | None = None
    max_grace_days: int | None = None
    max_attempts: int | None = None
    cooldown: int | None = None
    counts: Literal["best", "last"] | None = None
    partners: bool | None = None
    weight: float | None = None
    droppable: bool | None = None
    lms_column: str | None = None
    lms_points: float | None = None
    sections: dict[str, SectionChange | None] = Field({}, description="By name. Other sections stay as they are.")


@blueprint.get(COURSE_POLICY)
@access.staff
@answers(CoursePolicy, tags=["policies"])
def read_course_policy(course: str) -> CoursePolicy:
    """The rules that hold for the whole course. For staff."""
    return CoursePolicy.model_validate(current.course(), from_attributes=True)


@blueprint.patch(COURSE_POLICY)
@access.instructor
@answers(CoursePolicy, errors=(409,), tags=["policies"])
def change_course_policy(course: str, json: CoursePolicy) -> CoursePolicy:
    """Change the rules that the body names. For instructors."""
    changes = json.model_dump(exclude_unset=True)
    policies.edit_course(current.service(), current.course(), **changes, actor_id=current.viewer().person_id)
    return CoursePolicy.model_validate(current.course(), from_attributes=True)


@blueprint.get(POLICY)
@access.staff
@answers(Policy, tags=["policies"])
def read_policy(course: str, assignment: str) -> Policy:
    """An assignment's rules. For staff."""
    return _current_policy()


@blueprint.patch(POLICY)
@access.instructor
@answers(Policy, errors=(409,), tags=["policies"])
def change_policy(course: str, assignment: str, json: PolicyChange) -> Policy:
    """Change the rules that the body names. For instructors."""
    changes = json.model_dump(exclude_unset=True)
    for section, times in changes.pop("sections", {}).items():
        times = {"due": None} if times is None else times
        changes |= {section_field(name, section): time for name, time in times.items()}
    service, viewer, found = current.on_assignment()
    texts = {name: _typed(value) for name, value in changes.items()}
    policies.edit_policy(service, found, texts, actor_id=viewer.person_id)
    return _current_policy()


def _typed(value: object) -> str:
    """As it would be typed into the policy's form."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _current_policy() -> Policy:
    policy = policies.current_policy(current.service(), current.assignment())
    sections = {name: SectionTimes(**times._asdict()) for name, times in policy.sections.items()}
    return Policy(**vars(policy) | {"cooldown": policy.cooldown.total_seconds() // 60, "sections": sections})
