"""The rules that staff set, and what one student has done under them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Literal, NamedTuple, Self

from grader.course.times import add_days
from grader.model.errors import BadInput


@dataclass(frozen=True)
class Policy:
    """One assignment's rules. The defaults take any upload at any time, and cost nothing."""

    opens: datetime | None = None
    due: datetime | None = None
    closes: datetime | None = None
    late_penalty: float = 0
    """Percent of the points earned, for each late day that no grace day covers."""
    max_grace_days: int | None = None
    max_attempts: int | None = None
    cooldown: timedelta = timedelta()
    counts: Literal["best", "last"] = "best"
    weight: float | None = None
    partners: bool = False
    release: datetime | None = None
    """From when students see the results of hidden problems."""
    lms_column: str | None = None
    """The heading of the assignment's column in a learning system's gradebook."""

    @property
    def is_unconditional(self) -> bool:
        """No upload can be refused, shared or warned of, so taking one need not read the student's record."""
        return self == Policy(due=self.due, weight=self.weight, release=self.release, lms_column=self.lms_column)

    def with_due(self, due: datetime) -> Self:
        """For publishing, which sets the due time alone: a closing time that it passes moves along."""
        return replace(self, due=due, closes=self.closes and max(self.closes, due))

    def validate(self) -> None:
        """Raise BadInput if the rules contradict each other."""
        if self.opens and any(end and end <= self.opens for end in (self.due, self.closes)):
            raise BadInput("The opening time must come before the due and closing times.")
        if self.due and self.closes and self.closes < self.due:
            raise BadInput("The closing time cannot come before the due time.")
        if self.late_penalty and not self.due:
            raise BadInput("A late penalty needs a due time.")
        if not 0 <= self.late_penalty <= 100:
            raise BadInput("The late penalty is a percentage from 0 to 100.")
        if self.max_attempts is not None and self.max_attempts < 1:
            raise BadInput("Allow at least one attempt, or leave the limit empty.")
        if min(self.weight or 0, self.max_grace_days or 0, self.cooldown.total_seconds()) < 0:
            raise BadInput("Weights, grace days and cool-downs cannot be negative.")


@dataclass(frozen=True)
class GradedAssignment:
    """The parts of an assignment that its grades depend on."""

    id: int
    title: str
    policy: Policy
    max_points: float
    by_hand: Mapping[str, float] = field(default_factory=dict)
    """The most points of each problem that is marked by hand."""
    withheld: float = 0
    """Points of hidden problems, left out of all the above because the reader may not see them yet."""


@dataclass(frozen=True)
class CourseRules:
    """A course's time zone and grace days, and each assignment's policy."""

    zone: str
    grace_days: int
    assignments: Mapping[int, GradedAssignment]


class Attempt(NamedTuple):
    """A submission that counts for a student: their own, or their partner's."""

    id: int
    arrived: datetime
    score: float | None
    """What the grader gave it; None until it is graded."""
    failed: bool = False
    """The grader could not grade it. That uses no attempt and no grace day."""


class Extension(NamedTuple):
    """Extra days, extra attempts or an excusal, for one student on one assignment."""

    days: int = 0
    attempts: int = 0
    excused: bool = False


class Override(NamedTuple):
    points: float
    reason: str


class StudentWork(NamedTuple):
    """One student's record on one assignment. Attempts are in order of arrival."""

    attempts: tuple[Attempt, ...] = ()
    extension: Extension = Extension()
    override: Override | None = None
    marks: Mapping[str, float] = {}


def extended(deadline: datetime | None, extension: Extension, zone: str) -> datetime | None:
    """A due or closing time, moved by a student's extension."""
    return deadline and add_days(deadline, extension.days, zone)
