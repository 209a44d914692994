"""The policy as pure functions, by example."""

from dataclasses import replace
from datetime import timedelta

import pytest

from grader.course import explanations, totals
from grader.course.admission import Uploader, admit
from grader.course.grades import derive
from grader.course.policy import (
    Attempt,
    CourseRules,
    Extension,
    GradedAssignment,
    Override,
    Policy,
    StudentWork,
    Worth,
)
from grader.course.policy_form import read_policy, write_policy
from grader.course.times import parse_time
from grader.model.errors import BadInput

ZONE = "America/New_York"


def at(text):
    return parse_time(f"2026-{text}", ZONE)


# The clocks go back in the night after this deadline.
DUE = at("10-31 20:00")
LATE = Policy(due=DUE, late_penalty=10)
CODE = [Worth("code", 10)]


def course_rules(*policies, grace=0, problems=CODE, drop=0):
    return CourseRules(
        ZONE,
        grace,
        {key: GradedAssignment(key, f"HW{key}", each, problems) for key, each in enumerate(policies, 1)},
        drop,
    )


def work(*attempts, **rest):
    return StudentWork([Attempt(int(at(time).timestamp()), at(time), *outcome) for time, *outcome in attempts], **rest)


def grade(policy, *attempts, grace=0, **rest):
    return derive(course_rules(policy, grace=grace), {1: work(*attempts, **rest)}).grades[1]


def admission(policy, time, *attempts, grace=0, **rest):
    rules = course_rules(policy, grace=grace)
    return admit(rules, rules.assignments[1], Uploader("Ada", {1: work(*attempts, **rest)}), None, at(time))


@pytest.mark.parametrize(
    ("time", "days", "points"),
    [
        ("10-31 20:00", 0, 8),
        ("10-31 20:00:01", 1, 7.2),
        ("11-01 20:00", 1, 7.2),  # 25 hours on
        ("11-01 20:01", 2, 6.4),
        ("12-24 12:00", 54, 0),
    ],
)
def test_each_calendar_day_begun_costs_its_penalty(time, days, points):
    found = grade(LATE, (time, 8))
    assert (found.days_late, found.points) == (days, points)


def test_a_day_of_23_hours_is_a_whole_day():
    assert grade(replace(LATE, due=at("03-07 20:00")), ("03-08 20:30", 10)).days_late == 2


def test_grace_days_come_before_the_penalty_and_the_student_sees_the_arithmetic():
    found = grade(LATE, ("10-30 10:00", 4), ("11-04 09:00", 8), grace=1, extension=Extension(days=1))
    assert explanations.explain(found, ZONE) == [
        "The best attempt counts: number 2 of 2, which arrived on Wed 4 Nov 2026, 09:00 EST.",
        "The grader gave it 8 of 10.",
        "An extension of 1 day moved the due time to Sun 1 Nov 2026, 20:00 EST.",
        "It was 3 days late, of which grace days covered 1.",
        "2 days at 10% a day: 8 − 20% = 6.4.",
        "Grade: 6.4 of 10.",
    ]


def test_grace_days_go_to_uploads_in_their_order_of_arrival():
    rules = course_rules(LATE, replace(LATE, due=at("11-01 20:00")), grace=2)
    standing = derive(rules, {1: work(("11-03 10:00", 10)), 2: work(("11-02 10:00", 10))})
    assert [(each.grace_days, each.points) for each in standing.grades.values()] == [(1, 8), (1, 10)]
    assert standing.grace_days_left == 0


def test_an_assignment_can_cap_grace_days_and_one_without_a_penalty_spends_none():
    assert grade(replace(LATE, max_grace_days=1), ("11-03 10:00", 10), grace=5).points == 8
    assert grade(Policy(due=DUE), ("11-03 10:00", 10), grace=5).grace_days == 0


def test_the_best_attempt_is_the_best_after_its_penalty():
    attempts = ("10-30 10:00", 9.5), ("11-01 10:00", 10)
    assert grade(LATE, *attempts).points == 9.5
    assert grade(replace(LATE, counts="last"), *attempts).points == 9


def test_missing_excused_pending_and_zero_differ():
    found = [
        grade(LATE),
        grade(LATE, ("10-30 10:00", 9), extension=Extension(excused=True)),
        grade(LATE, ("10-30 10:00", None)),
        grade(LATE, ("10-30 10:00", 0)),
    ]
    assert [(each.status, each.points) for each in found] == [
        ("missing", None),
        ("excused", None),
        ("pending", None),
        ("graded", 0),
    ]


def test_a_fault_of_ours_is_no_zero_and_uses_nothing():
    policy, fault = replace(LATE, max_attempts=1, cooldown=timedelta(hours=1)), ("11-01 10:00", None, True)
    found = grade(policy, fault, grace=2)
    assert (found.status, found.points, found.attempts_used, found.grace_days) == ("pending", None, 0, 0)
    assert admission(policy, "11-01 10:01", fault).refusal is None
    assert "failed on an earlier upload" in explanations.explain(grade(policy, fault, ("11-01 11:00", 5)), ZONE)[-2]


def test_the_rules_in_words():
    policy = replace(LATE, max_grace_days=1, max_attempts=3, cooldown=timedelta(minutes=5), counts="last")
    assert explanations.describe(course_rules(policy, grace=4), policy, Extension(days=1, attempts=1)) == [
        "Due on Sun 1 Nov 2026, 20:00 EST, with an extension of 1 day.",
        "Each late day begun spends a grace day (you get 4 for the whole course, at most 1 here). "
        "Without one, it costs 10% of the points earned.",
        "4 attempts; the last one counts.",
        "Wait 5 minutes between uploads.",
    ]


def test_marks_by_hand_join_the_attempt_and_share_its_penalty():
    rules = course_rules(LATE, problems=[Worth("code", 6), Worth("proof", 4, by_hand=True)])
    unmarked = derive(rules, {1: work(("11-01 10:00", 6))}).grades[1]
    marked = derive(rules, {1: work(("11-01 10:00", 6), marks={"proof": 3})}).grades[1]
    assert [(each.status, each.points) for each in (unmarked, marked)] == [("pending", 5.4), ("graded", 8.1)]


def test_an_override_stands_whatever_is_uploaded():
    found = grade(LATE, ("11-09 10:00", 1), override=Override(7, "Shown in person"))
    assert explanations.explain(found, ZONE)[-2:] == ["Staff set the grade to 7: Shown in person", "Grade: 7 of 10."]


def test_the_total_weighs_grades_and_counts_missing_work_only_once_it_is_due():
    rules = course_rules(replace(LATE, weight=30), replace(LATE, weight=10), LATE, replace(LATE, due=at("12-01 20:00")))
    standing = derive(rules, {1: work(("10-30 10:00", 8)), 3: work(extension=Extension(excused=True))})
    assert totals.percent(totals.shares(rules, standing, DUE)) == 80
    assert explanations.explain_total(totals.shares(rules, standing, at("11-02 10:00"))) == [
        "HW1: 8 ÷ 10 × weight 30 = 24",
        "HW2 (missing): 0 ÷ 10 × weight 10 = 0",
        "Total: 24 ÷ 40 = 60%",
    ]


def test_uploads_are_taken_from_the_opening_to_the_students_own_closing_time():
    policy = Policy(opens=at("10-20 08:00"), closes=DUE)
    assert admission(policy, "10-20 07:59").refusal == "This assignment opens on Tue 20 Oct 2026, 08:00 EDT."
    assert admission(policy, "10-31 20:01").refusal == "This assignment closed on Sat 31 Oct 2026, 20:00 EDT."
    assert not admission(policy, "10-20 08:00").refusal and not admission(policy, "10-31 20:00").refusal
    assert not admission(policy, "11-01 20:00", extension=Extension(days=1)).refusal


def test_attempts_and_the_cool_down():
    policy, first = Policy(max_attempts=2, cooldown=timedelta(minutes=30)), ("10-30 10:00", 1)
    assert admission(policy, "10-30 10:20:30", first).refusal.endswith("ends in 10 minutes.")
    assert admission(policy, "10-30 10:30", first).attempts_left == 1
    both = first, ("10-30 11:00", None)
    assert admission(policy, "10-30 12:00", *both).refusal == "You have no attempts left."
    assert not admission(policy, "10-30 12:00", *both, extension=Extension(attempts=1)).refusal


def test_warnings():
    assert admission(LATE, "10-31 20:00", grace=1).warnings == ()
    assert admission(replace(LATE, counts="last"), "11-02 10:00", ("10-30 10:00", 9), grace=1).warnings == (
        "This upload spends 1 grace day, whatever it scores. You keep 0.",
        "This upload is late and loses 10%: it can earn at most 9 of 10.",
        "The last attempt counts: this upload replaces your 9 of 10, even if it earns less.",
    )
    assert admission(LATE, "11-01 11:00", ("11-01 10:00", 9), grace=3).warnings == ()


def test_a_policy_as_people_type_it():
    typed = {"opens": "20 Oct 2026", "due": "2026-10-31T20:00", "late_penalty": "12,5 %", "counts": "Last"}
    policy = read_policy(Policy(max_attempts=3, weight=2), {**typed, "cooldown": "15", "weight": " "}, ZONE)
    assert policy == Policy(
        at("10-20 00:00"), DUE, late_penalty=12.5, max_attempts=3, cooldown=timedelta(minutes=15), counts="last"
    )
    assert read_policy(Policy(), write_policy(policy, ZONE), ZONE) == policy


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ({"late_penalty": "nan"}, "Late penalty: `nan` is not a number"),
        ({"late_penalty": "101"}, "from 0 to 100"),
        ({"late_penalty": "10"}, "needs a due time"),
        ({"weight": "1,000"}, "two decimals"),
        ({"max_attempts": "0"}, "at least one attempt"),
        ({"max_attempts": "9" * 5000}, "whole number"),
        ({"cooldown": "-1"}, "whole number"),
        ({"counts": "first"}, "neither `best` nor `last`"),
        ({"due": "01/02/2026"}, "Due: .* could be"),
        ({"due": "2026-10-02", "closes": "2026-10-01"}, "closing time cannot"),
        ({"due": "2026-10-02", "opens": "2026-10-03"}, "opening time must"),
    ],
)
def test_a_bad_policy_names_its_fault(texts, cause):
    with pytest.raises(BadInput, match=cause):
        read_policy(Policy(), texts, ZONE).validate()
