from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.grades import derive
from grader.course.policy import Attempt, CourseRules, GradedAssignment, Policy, StudentWork, Worth
from grader.service.gradebook.grades import Gradebook
from grader.service.regrades.grade_changes import Rerun, never_lowering, rescored

DUE = datetime(2026, 10, 1, 12, tzinfo=UTC)
score = st.sampled_from([0.0, 1.0, 2.0])
upload = st.tuples(st.integers(0, 2), st.integers(0, 3), st.none() | score, score)
"""Its assignment, days late, score (None if the grader failed), and score in a regrade."""


@settings(max_examples=150)
@given(st.lists(upload, min_size=1, max_size=6), st.integers(0, 4), st.sampled_from(["best", "last"]))
def test_a_preview_equals_the_outcome_and_never_lowering_lowers_nothing(uploads, grace_days, counts):
    policy = Policy(due=DUE, late_penalty=20, counts=counts)
    rules = CourseRules(
        "UTC", grace_days, {key: GradedAssignment(key, "T", policy, [Worth("p", 2)]) for key in range(3)}
    )

    def standing(reruns):
        record = {key: [] for key in rules.assignments}
        for number, (key, days, old, _) in sorted(enumerate(uploads), key=lambda each: each[1][1]):
            points = reruns[number].new_score if number in reruns else old
            record[key].append(Attempt(number, DUE + timedelta(days), points, points is None))
        return derive(rules, {key: StudentWork(tuple(attempts)) for key, attempts in record.items()})

    before = standing({})
    book = Gradebook(DUE, rules, [], [], {1: before})
    reruns = {number: Rerun(1, old, 2, new) for number, (key, _, old, new) in enumerate(uploads) if key == 0}
    assert {**before.grades, **rescored(book, 0, reruns).get(1, {})} == standing(reruns).grades
    gentle = standing(never_lowering(book, 0, reruns))
    assert all((gentle.grades[key].points or 0) >= (old.points or 0) for key, old in before.grades.items())
