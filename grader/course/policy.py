"""The rules that staff set, and what one student has done under them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal, NamedTuple, Self

from grader.course.times import add_days
from grader.course.timing import BY_THE_CLOCK, Timing
from grader.model.errors import BadInput


class SectionTimes(NamedTuple):
    """A section's own deadline. Without a closing time it has the assignment's, or its due time if that is later."""

    due: datetime
    closes: datetime | None = None


class FormerDeadline(NamedTuple):
    """Due times that had passed when they were moved. They keep the order in which grace days are spent."""

    until: datetime
    due: datetime | None
    sections: Mapping[str, datetime]

    def due_in(self, section: str | None) -> datetime | None:
        return self.sections.get(section or "", self.due)


class OwnTimes(NamedTuple):
    """An assignment's times for one student, after their section and their extension."""

    due: datetime | None
    closes: datetime | None
    release: datetime | None

    @property
    def deadline(self) -> datetime | None:
        """After it, work that is not handed in is missing."""
        return self.due or self.closes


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
    lms_points: float | None = None
    """What that column is out of."""
    droppable: bool = True
    """Whether it can be one of the lowest grades that the course total drops."""
    sections: Mapping[str, SectionTimes] = field(default_factory=dict)
    former_deadlines: tuple[FormerDeadline, ...] = field(default=(), compare=False)
    """Oldest first."""

    @property
    def is_unconditional(self) -> bool:
        """No upload can be refused, shared or warned of, so taking one need not read the student's record."""
        harmless = ("due", "weight", "release", "lms_column", "lms_points", "droppable")
        return self == Policy(**{name: getattr(self, name) for name in harmless})

    @property
    def due_times(self) -> list[datetime]:
        """The assignment's, and each section's."""
        return [due for section in (None, *self.sections) if (due := self.due_in(section))]

    @property
    def closing_times(self) -> list[datetime]:
        return [closes for section in (None, *self.sections) if (closes := self.closes_in(section))]

    def is_released(self, now: datetime) -> bool:
        """To the class. A student whose own deadline is later still waits for it."""
        return self.release is not None and self.release <= now

    def due_in(self, section: str | None) -> datetime | None:
        own = self.sections.get(section or "")
        return own.due if own else self.due

    def closes_in(self, section: str | None) -> datetime | None:
        own = self.sections.get(section or "")
        return own.closes or (self.closes and max(self.closes, own.due)) if own else self.closes

    def times_for(self, work: "StudentWork", zone: str) -> OwnTimes:
        """A release that waits for anyone's due or closing time waits for this student's own too."""
        due, closes = (
            time and add_days(time, work.extension.days, zone)
            for time in (self.due_in(work.section), self.closes_in(work.section))
        )
        if self.release is None:
            return OwnTimes(due, closes, None)
        ends = ((due, self.due_times), (closes, self.closing_times))
        awaited = [own for own, others in ends if own and min(others) <= self.release]
        return OwnTimes(due, closes, max([self.release, *awaited]))

    def with_due(self, due: datetime) -> Self:
        """For publishing, which sets the due time alone: a closing time that it passes moves along."""
        return replace(self, due=due, closes=self.closes and max(self.closes, due))

    def succeeding(self, old: Self, now: datetime) -> Self:
        """This policy as it takes the place of `old`.

        Unless it sets a new release, the release moves so as not to come before a due time that has moved, nor before
        a closing time if it had waited for the old one.
        """
        release, former = self.release, old.former_deadlines
        is_moved = any(self.due_in(each) != old.due_in(each) for each in (None, *self.sections, *old.sections))
        if is_moved and any(due < now for due in old.due_times):
            former += (FormerDeadline(now, old.due, {name: times.due for name, times in old.sections.items()}),)
        if release and release == old.release:
            waited = old.closing_times and release >= max(old.closing_times)
            release = max([release, *(self.due_times if is_moved else ()), *(self.closing_times if waited else ())])
        return replace(self, release=release, former_deadlines=former)

    def shifted(self, days: int, zone: str) -> Self:
        """For another term: every time so many calendar days on, and no release before a due time."""

        def later(time: datetime | None) -> datetime | None:
            return time and add_days(time, days, zone)

        sections = {
            name: SectionTimes(add_days(due, days, zone), later(closes))
            for name, (due, closes) in self.sections.items()
        }
        release = later(self.release and max([self.release, *self.due_times]))
        moved = replace(self, opens=later(self.opens), due=later(self.due), closes=later(self.closes), release=release)
        return replace(moved, sections=sections, former_deadlines=())

    def validate(self) -> None:
        """Raise BadInput if the rules contradict each other."""
        if self.opens and any(end <= self.opens for end in (*self.due_times, *self.closing_times)):
            raise BadInput("The opening time must come before the due and closing times.")
        if self.due and self.closes and self.closes < self.due:
            raise BadInput("The closing time cannot come before the due time.")
        for name, (due, closes) in self.sections.items():
            if closes and closes < due:
                raise BadInput(f"The closing time of {name} cannot come before its due time.")
        if self.sections and not self.due:
            raise BadInput("A section's deadline needs a due time for all other students too.")
        if self.late_penalty and not self.due:
            raise BadInput("A late penalty needs a due time.")
        if not 0 <= self.late_penalty <= 100:
            raise BadInput("The late penalty is a percentage from 0 to 100.")
        if self.lms_points is not None and self.lms_points <= 0:
            raise BadInput("The column in the learning system must be out of more than 0 points.")
        if self.max_attempts is not None and self.max_attempts < 1:
            raise BadInput("Allow at least one attempt, or leave the limit empty.")
        if min(self.weight or 0, self.max_grace_days or 0, self.cooldown.total_seconds()) < 0:
            raise BadInput("Weights, grace days and cool-downs cannot be negative.")


class Worth(NamedTuple):
    """What a grade needs to know of a problem."""

    id: str
    points: float
    by_hand: bool = False
    hidden: bool = False
    bonus: bool = False


@dataclass(frozen=True)
class GradedAssignment:
    """The parts of an assignment that its grades depend on."""

    id: int
    title: str
    policy: Policy
    problems: Sequence[Worth]
    """Those of the current version whose results the reader may see."""
    withheld_problems: Sequence[Worth] = ()
    """The others. No sum below includes them, apart from `withheld`."""
    version_id: int | None = None
    regraded: Sequence[str] = ()
    """The problems of the regrade that stands. A result that it chose to keep waits for none of them."""

    @cached_property
    def max_points(self) -> float:
        """What a grade is out of. Bonus problems come on top."""
        return _points([each for each in self.problems if not each.bonus])

    @cached_property
    def most_points(self) -> float:
        """With the bonus problems."""
        return _points(self.problems)

    @cached_property
    def withheld(self) -> float:
        return _points(self.withheld_problems)

    @cached_property
    def by_hand(self) -> Mapping[str, float]:
        """The most points of each problem that is marked by hand."""
        return {each.id: each.points for each in self.problems if each.by_hand}

    @cached_property
    def checked(self) -> Sequence[Worth]:
        """The problems that the grader checks."""
        return [each for each in self.problems if not each.by_hand]

    @cached_property
    def max_checked(self) -> float:
        """What the grader's score is out of."""
        return _points([each for each in self.checked if not each.bonus])

    def withholding(self) -> Self:
        """As a student sees it before its release."""
        hidden = [*self.withheld_problems, *(each for each in self.problems if each.hidden)]
        return replace(self, problems=[each for each in self.problems if not each.hidden], withheld_problems=hidden)


def _points(problems: Sequence[Worth]) -> float:
    return round(sum(each.points for each in problems), 9)


@dataclass(frozen=True)
class CourseRules:
    """A course's time zone and grace days, and each assignment's policy."""

    zone: str
    grace_days: int
    assignments: Mapping[int, GradedAssignment]
    drop_lowest: int = 0
    """How many grades the course total leaves out."""
    course_id: int | None = None

    def withholding(self, assignment_ids: Collection[int]) -> Self:
        """Without these assignments' hidden problems."""
        withheld = {key: self.assignments[key].withholding() for key in assignment_ids}
        return replace(self, assignments={**self.assignments, **withheld})


class Attempt(NamedTuple):
    """A submission that counts for a student: their own, or their partner's."""

    id: int
    arrived: datetime
    score: float | None
    """What the grader gave it, counted against the current version; None until it is graded."""
    failed: bool = False
    """The grader could not grade it. That uses no attempt and no grace day."""
    bonus: float = 0
    """The part of the score that bonus problems earned."""
    unchecked: tuple[str, ...] = ()
    """The problems that were added after it was graded."""
    timing: Timing = BY_THE_CLOCK


class Extension(NamedTuple):
    """Extra days, extra attempts or an excusal, for one student on one assignment."""

    days: int = 0
    attempts: int = 0
    excused: bool = False


class Override(NamedTuple):
    points: float
    reason: str
    extra: float = 0
    """How many of the points lay above the most that could be earned, when it was set."""


class StudentWork(NamedTuple):
    """One student's record on one assignment. Attempts are in order of arrival."""

    attempts: tuple[Attempt, ...] = ()
    extension: Extension = Extension()
    override: Override | None = None
    marks: Mapping[str, float] = {}
    """By problem, counted against the current version."""
    section: str | None = None
    """The student's, if it has or had a deadline of its own here."""
    marked_attempts: Mapping[str, int] = {}
    """The attempt that each of the `marks` was given to."""
