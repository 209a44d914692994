"""Statistics for the staff's overview of a course and of an assignment."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from grader.course.packed_grades import Summary, summaries, summary
from grader.model.points import rounded
from grader.service.context import Service
from grader.service.dashboard.mistakes import Group, SuspectProblem, groups_in, suspects_among
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Gradebook, gradebook
from grader.service.marking.distribution import State, marking_progress, outdated_marks
from grader.service.regrades.requests import count_open
from grader.service.second_look.found_cases import LookSummary, summary_in
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment

Bars = Sequence[tuple[str, int]]
MOST_BARS = 45


@dataclass(frozen=True)
class Turnout:
    expected: int
    """Students who are not excused."""
    submitted: int
    points: Sequence[float]
    """Of those who have any, including points so far."""

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.points) if self.points else None

    @property
    def median(self) -> float | None:
        return statistics.median(self.points) if self.points else None


@dataclass
class PassRate:
    passed: int = 0
    out_of: int = 0
    parts: dict[str, "PassRate"] = field(default_factory=dict)

    def add(self, students: int, passed: bool) -> None:
        self.out_of += students
        if passed:
            self.passed += students


@dataclass(frozen=True)
class CourseOverview:
    book: Gradebook
    turnouts: Mapping[int, Turnout]
    open_requests: int
    outdated_marks: Mapping[int, int]
    """The viewer's own, by assignment."""


@dataclass(frozen=True)
class Overview:
    turnout: Turnout
    sections: Mapping[str, Turnout]
    spread: Bars
    uploads: Bars
    period: str
    rates: Mapping[str, PassRate]
    waiting: int
    failed: int
    suspects: Sequence[SuspectProblem]
    commonest: Sequence[Group]
    marking: Counter[State] | None
    """The attempts that count, by how far they are marked; None if no problem is marked by hand."""
    mean_marks: Mapping[str, float]
    second_look: LookSummary


def course_overview(service: Service, viewer: Enrolment) -> CourseOverview:
    with service.read() as session:
        book = gradebook(session, service.now(), viewer.course)
        rows = [summaries(student_grades) for student_grades in book.by_student.values()]
        turnouts = {key: _turnout([row[place] for row in rows]) for place, key in enumerate(book.rules.assignments)}
        outdated = outdated_marks(session, book, viewer.person_id)
        return CourseOverview(book, turnouts, count_open(session, viewer.course_id), outdated)


def assignment_overview(service: Service, assignment: Assignment) -> Overview:
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course)
        work = counted_work(book, assignment.id)
        groups, second_look = groups_in(session, assignment, work), summary_in(session, assignment, work)
        suspects = suspects_among(session, assignment, groups)
        by_hand = book.rules.assignments[assignment.id].by_hand
        marking = marking_progress(session, book, assignment) if by_hand else None
    sections: dict[str, list[Summary]] = defaultdict(list)
    for student in book.students:
        sections[student.section or ""].append(summary(book.grade(student.id, assignment.id)))
    attempts = {each for person in book.by_student for each in book.grade(person, assignment.id).work.attempts}
    turnout = _turnout([each for section in sections.values() for each in section])
    period, uploads = over_time([each.arrived for each in attempts if each.timing.is_timed], assignment.course.zone)
    return Overview(
        turnout,
        {name: _turnout(sections[name]) for name in sorted(sections)},
        spread(turnout.points, assignment.version.max_score),
        uploads,
        period,
        _rates(assignment, groups),
        waiting=sum(each.score is None and not each.failed for each in attempts),
        failed=sum(each.failed for each in attempts),
        suspects=suspects,
        commonest=[group for group in groups if group.behaviour.kind][:3],
        marking=marking,
        mean_marks=_mean_marks(book, assignment.id),
        second_look=second_look,
    )


def spread(points: Sequence[float], most: float) -> Bars:
    """A histogram of grades in steps of 10%, with a bar of its own for full marks."""
    tenths = Counter(min(10, int(each / rounded(most) * 10 + 1e-9)) for each in points)
    return [(f"{tenth * 10}%{'+' if tenth < 10 else ''}", tenths[tenth]) for tenth in range(11)]


def over_time(moments: Sequence[datetime], zone: ZoneInfo) -> tuple[str, Bars]:
    """Counts by the hour, the day or a few days on the course's clocks: the shortest that fits a chart."""
    if not moments:
        return "Day", []
    local = [moment.astimezone(zone).replace(tzinfo=None) for moment in moments]
    start, end = min(local).replace(minute=0, second=0, microsecond=0), max(local)
    if end - start < timedelta(hours=MOST_BARS):
        name, step, label = "Hour", timedelta(hours=1), "%a %H:00"
    else:
        start = start.replace(hour=0)
        days = (end - start).days // MOST_BARS + 1
        name, step, label = "Day" if days == 1 else f"{days} days from", timedelta(days=days), "%-d %b"
    counts = Counter((moment - start) // step for moment in local)
    return name, [((start + index * step).strftime(label), counts[index]) for index in range(max(counts) + 1)]


def _turnout(grades: Sequence[Summary]) -> Turnout:
    submitted = [has_attempt for status, _, has_attempt in grades if status != "excused"]
    return Turnout(len(submitted), sum(submitted), [points for _, points, _ in grades if points is not None])


def _mean_marks(book: Gradebook, assignment_id: int) -> dict[str, float]:
    """Of each problem that has been marked for anyone."""
    means = {}
    for problem in book.rules.assignments[assignment_id].by_hand:
        marks = (book.grade(person, assignment_id).work.marks for person in book.by_student)
        if given := [each[problem] for each in marks if problem in each]:
            means[problem] = statistics.fmean(given)
    return means


def _rates(assignment: Assignment, groups: Sequence[Group]) -> dict[str, PassRate]:
    rates = {problem["id"]: PassRate() for problem in assignment.version.problems}
    for group in groups:
        rate = rates[group.behaviour.problem]
        rate.add(group.students, group.behaviour.kind is None)
        for name in group.behaviour.parts:
            rate.parts.setdefault(name, PassRate())
    for group in groups:
        # A missing definition has no parts of its own, and fails them all.
        credits = group.behaviour.parts or dict.fromkeys(rates[group.behaviour.problem].parts, not group.behaviour.kind)
        for name, credit in credits.items():
            rates[group.behaviour.problem].parts[name].add(group.students, credit == 1)
    return {problem: rate for problem, rate in rates.items() if rate.out_of}
