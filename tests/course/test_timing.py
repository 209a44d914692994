"""Imported work whose time is not known, or of which its learning system or staff have had their say."""

from datetime import UTC, datetime, timedelta

import pytest

from grader.course.explanations import explain
from grader.course.grades import derive
from grader.course.policy import Attempt, CourseRules, Extension, GradedAssignment, Policy, StudentWork, Worth
from grader.course.timing import Timing

DUE = datetime(2026, 10, 1, 20, tzinfo=UTC)
LATE, UNKNOWN, ON_TIME = (Timing(False, called) for called in (True, None, False))


def attempt(timing, days=5, score=10, key=1):
    return Attempt(key, DUE + timedelta(days=days), score, timing=timing)


def grade_of(*attempts, extension=0, grace=0, **policy):
    assignment = GradedAssignment(1, "A", Policy(**{"due": DUE, "late_penalty": 10, **policy}), [Worth("a", 10)])
    work = StudentWork(attempts, Extension(extension))
    return derive(CourseRules("UTC", grace, {1: assignment}), {1: work}).grades[1]


@pytest.mark.parametrize(
    ("tried", "options", "points"),
    [
        (attempt(LATE), {}, None),
        (attempt(LATE, days=-1), {}, None),
        (attempt(LATE), {"grace": 9}, None),
        (attempt(LATE), {"extension": 4}, None),
        (attempt(LATE), {"extension": 5}, 10),
        (attempt(LATE), {"late_penalty": 0}, 10),
        (attempt(UNKNOWN), {}, None),
        (attempt(UNKNOWN, days=-1), {}, 10),
        (attempt(ON_TIME), {}, 10),
        (attempt(Timing(True, False)), {}, 10),
        (attempt(Timing(True, True)), {}, 5),
        (attempt(LATE._replace(days=0)), {}, 10),
        (attempt(LATE._replace(days=3)), {}, 7),
        (attempt(LATE._replace(days=3)), {"extension": 1, "grace": 1}, 9),
    ],
)
def test_no_points_until_the_late_days_are_known_or_cannot_matter(tried, options, points):
    grade = grade_of(tried, **options)
    assert (grade.status, grade.points) == ("pending" if points is None else "graded", points)


@pytest.mark.parametrize(
    ("score", "counts", "result"),
    [
        (10, "best", ("pending", 8)),
        (8, "best", ("graded", 8)),
        (3, "best", ("graded", 8)),
        (3, "last", ("pending", None)),
    ],
)
def test_beside_timely_work_it_waits_only_if_it_could_count(score, counts, result):
    grade = grade_of(attempt(Timing(), -1, 8), attempt(LATE, score=score, key=2), counts=counts)
    assert (grade.status, grade.points) == result


def test_the_arithmetic_names_no_time_that_is_not_known():
    assert explain(grade_of(attempt(LATE)), "UTC") == [
        "The best attempt counts: number 1 of 1, which was imported.",
        "The grader gave it 10 of 10.",
        "Work was imported without its time. The grade waits until an instructor says how late it was.",
    ]
