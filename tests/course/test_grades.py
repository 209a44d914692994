"""The policy as pure functions, by example."""

from dataclasses import replace
from datetime import timedelta

import pytest

from grader.course import explanations, totals
from grader.course.admission import Admission, Uploader, admit
from grader.course.grades import derive
from grader.course.policy import (
    Attempt,
    CourseRules,
    Extension,
    GradedAssignment,
    Override,
    Policy,
    SectionTimes,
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


def succeeded(rules, key, now, **changes):
    graded = rules.assignments[key]
    policy = replace(graded.policy, **changes).succeeding(graded.policy, at(now))
    return replace(rules, assignments={**rules.assignments, key: replace(graded, policy=policy)})


@pytest.mark.parametrize(("moved_at", "points"), [("10-11 12:00", [10, 9]), ("10-10 22:00", [9, 10])])
def test_a_grace_day_stays_where_it_is_when_a_deadline_moves(moved_at, points):
    rules = course_rules(replace(LATE, due=at("10-10 20:00")), replace(LATE, due=at("10-10 22:30")), grace=1)
    record = {1: work(("10-10 21:00", 0), ("10-11 10:00", 10)), 2: work(("10-10 23:00", 10))}
    rules = succeeded(rules, 1, moved_at, due=at("10-10 23:59"))
    assert [each.points for each in derive(rules, record).grades.values()] == points


def test_a_later_deadline_lowers_no_points_so_far_while_a_proof_is_unmarked():
    rules = course_rules(LATE, problems=[Worth("code", 8), Worth("proof", 4, by_hand=True)])
    record = {1: work(("10-31 21:00", 5), ("11-02 10:00", 7.2))}
    later = succeeded(rules, 1, "11-03 10:00", due=at("10-31 22:00"))
    assert [derive(each, record).grades[1].points for each in (rules, later)] == [5.76, 5.76]


@pytest.mark.parametrize(
    ("release", "changes", "expected"),
    [
        ("11-01 08:00", {"due": "11-02 20:00"}, "11-02 20:00"),
        ("11-01 08:00", {"due": "10-31 23:00"}, "11-01 08:00"),
        ("10-20 08:00", {"due": "11-02 20:00"}, "11-02 20:00"),
        ("10-20 08:00", {"closes": "11-09 20:00"}, "10-20 08:00"),
        ("11-01 08:00", {"closes": "11-09 20:00"}, "11-01 08:00"),
        ("11-05 20:00", {"closes": "11-09 20:00"}, "11-09 20:00"),
        ("11-01 08:00", {"due": "11-02 20:00", "release": "11-02 08:00"}, "11-02 08:00"),
    ],
)
def test_the_release_follows_a_deadline_that_passes_it(release, changes, expected):
    old = Policy(due=DUE, closes=at("11-05 20:00"), release=at(release))
    new = replace(old, **{name: at(time) for name, time in changes.items()})
    assert new.succeeding(old, at("10-25 12:00")).release == at(expected)


@pytest.mark.parametrize(
    ("release", "own", "expected"),
    [
        ("11-01 08:00", StudentWork(), "11-01 08:00"),
        ("11-01 08:00", StudentWork(extension=Extension(days=2)), "11-02 20:00"),
        ("11-01 08:00", StudentWork(extension=Extension(days=1), section="Friday"), "11-04 20:00"),
        ("11-05 20:00", StudentWork(extension=Extension(days=2)), "11-07 20:00"),
        ("10-20 08:00", StudentWork(extension=Extension(days=2)), "10-20 08:00"),
    ],
)
def test_a_release_after_the_deadline_waits_for_each_students_own(release, own, expected):
    sections = {"Friday": SectionTimes(at("11-03 20:00"))}
    policy = Policy(due=DUE, closes=at("11-05 20:00"), release=at(release), sections=sections)
    assert policy.times_for(own, ZONE).release == at(expected)


def test_a_section_has_its_own_due_and_closing_times():
    policy = replace(LATE, closes=at("11-02 20:00"), sections={"Friday": SectionTimes(at("11-03 20:00"))})
    assert grade(policy, ("11-02 10:00", 10)).points == 8
    assert explanations.explain(grade(policy, ("11-02 10:00", 10), section="Friday"), ZONE)[2:] == [
        "The due time of the section Friday is Tue 3 Nov 2026, 20:00 EST.",
        "Grade: 10 of 10.",
    ]
    assert admission(policy, "11-03 10:00").refusal
    assert admission(policy, "11-03 10:00", section="Friday") == Admission()
    assert read_policy(Policy(), write_policy(policy, ZONE), ZONE) == policy
    assert read_policy(policy, {"due:Friday": ""}, ZONE).sections == {}


def test_bonus_points_come_on_top_and_share_the_penalty():
    rules = course_rules(LATE, problems=[*CODE, Worth("puzzle", 2, bonus=True), Worth("essay", 1, True, bonus=True)])
    standing = derive(rules, {1: work(("11-01 10:00", 11, False, 1.5), marks={"essay": 1})})
    assert explanations.explain(standing.grades[1], ZONE)[1:] == [
        "The grader gave it 9.5 of 10.",
        "Bonus problems add 1.5 of 2.",
        "essay (bonus), marked by hand: 1 of 1.",
        "It was 1 day late.",
        "1 day at 10% a day: 12 − 10% = 10.8.",
        "Grade: 10.8 of 10.",
    ]
    assert totals.percent(totals.shares(rules, standing, DUE)) == 108


def test_an_override_passes_the_maximum_only_by_its_extra_credit():
    assert grade(LATE, override=Override(14, "Out of 15 then")).points == 10
    assert explanations.explain(grade(LATE, override=Override(17, "Elegant", extra=2)), ZONE) == [
        "Staff set the grade to 17: Elegant",
        "The assignment is worth less since then, so that counts as 12.",
        "That includes 2 of extra credit.",
        "Grade: 12 of 10.",
    ]


def test_the_grade_that_costs_most_is_dropped_and_the_student_sees_which():
    policies = [replace(LATE, weight=weight) for weight in (1, 20, 20)]
    rules = course_rules(*policies, replace(LATE, weight=10, droppable=False), drop=1)
    standing = derive(rules, {key: work(("10-30 10:00", score)) for key, score in enumerate((1, 4, 10, 0), 1)})
    assert explanations.explain_total(totals.shares(rules, standing, DUE)) == [
        "HW1: 1 ÷ 10 × weight 1 = 0.1",
        "HW2: 4 ÷ 10 is dropped",
        "HW3: 10 ÷ 10 × weight 20 = 20",
        "HW4: 0 ÷ 10 × weight 10 = 0",
        "Total: 20.1 ÷ 31 = 64.84%",
    ]
    assert explanations.describe_dropping(rules, DUE).endswith("Never dropped: HW4.")


def test_with_only_hidden_problems_nothing_is_out_of_zero():
    rules = course_rules(LATE, problems=[Worth("code", 10, hidden=True)]).withholding([1])
    warnings = admit(rules, rules.assignments[1], Uploader("Ada", {}), None, at("11-01 10:00")).warnings
    assert warnings == ("This upload is late and loses 10%: it can earn at most 9 of 10.",)
    found = derive(rules, {1: work(("10-30 10:00", 0))}).grades[1]
    assert found.awaits_release and found.points is None
    assert explanations.explain(found, ZONE)[1:] == ["Hidden problems worth 10 are added when grades are released."]


def test_halves_round_up_in_grades_and_totals():
    rules = course_rules(replace(LATE, weight=1), replace(LATE, weight=3))
    standing = derive(rules, {1: work(("10-30 10:00", 7.125)), 2: work(("10-30 10:00", 7.17))})
    assert standing.grades[1].points == 7.13
    standing = derive(rules, {1: work(("10-30 10:00", 7.14)), 2: work(("10-30 10:00", 7.17))})
    assert totals.percent(totals.shares(rules, standing, DUE)) == 71.63
