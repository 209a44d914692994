"""What must hold of every course and every student's record."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import explanations, totals
from grader.course.admission import Uploader, admit
from grader.course.grades import derive
from grader.course.policy import (
    Attempt,
    CourseRules,
    Extension,
    GradedAssignment,
    Policy,
    SectionTimes,
    StudentWork,
    Worth,
)
from grader.course.times import add_days
from grader.model.points import rounded

# Clocks go back on 25 October in Berlin and on 1 November in New York.
START = datetime(2026, 10, 24, tzinfo=UTC)
END = START + timedelta(days=30)
KEYS = (1, 2, 3)
CODE = Worth("code", 10)
examples = settings(max_examples=120)


@st.composite
def courses(draw):
    """Terms and a record. One seeded generator makes them, which is many times quicker than a draw for each number."""
    return random_course(draw(st.randoms(use_true_random=True)))


def random_course(chance):
    def moment(days):
        return START + timedelta(minutes=30 * chance.randrange(48 * days))

    assignments, record = {}, {}
    for key in KEYS:
        policy = Policy(
            due=moment(9),
            late_penalty=chance.choice([0, 10, 12.5, 40, 100]),
            max_grace_days=chance.choice([None, None, 0, 1, 2]),
            counts=chance.choice(["best", "last"]),
            weight=chance.choice([None, 0, 1, 25]),
            droppable=chance.random() < 0.8,
        )
        by_hand = chance.choice([[], [Worth("proof", 4, by_hand=True)]])
        assignments[key] = GradedAssignment(key, f"HW{key}", policy, [CODE, *by_hand])
        times = sorted(moment(12) for _ in range(chance.randrange(4)))
        attempts = [Attempt(10 * key + number, time, chance.randrange(31) / 3) for number, time in enumerate(times)]
        marks = {"proof": chance.randrange(5)} if by_hand and attempts else {}
        record[key] = StudentWork(attempts, Extension(days=chance.choice([0, 0, 1, 3])), marks=marks)
    return CourseRules(
        chance.choice(["Europe/Berlin", "America/New_York"]), chance.randrange(6), assignments, chance.randrange(3)
    ), record


keys, days = st.sampled_from(KEYS), st.integers(1, 4)


def points(rules, record):
    return {key: grade.points or 0 for key, grade in derive(rules, record).grades.items()}


def total(rules, record):
    return totals.percent(totals.shares(rules, derive(rules, record), END)) or 0


def assert_nothing_falls(before, after):
    old, new = points(*before), points(*after)
    assert all(new[key] >= old[key] for key in KEYS)
    assert total(*after) >= total(*before)


def changed(record, key, **changes):
    return {**record, key: record[key]._replace(**changes)}


def with_policy(rules, key, **changes):
    task = rules.assignments[key]
    return replace(rules, assignments={**rules.assignments, key: replace(task, policy=replace(task.policy, **changes))})


@examples
@given(courses(), keys, days)
def test_an_extension_never_lowers_a_grade(course, key, more):
    rules, record = course
    extension = Extension(days=record[key].extension.days + more)
    assert_nothing_falls(course, (rules, changed(record, key, extension=extension)))


def crowded_course(chance):
    """Few grace days and deadlines close together, so that the order in which the days are spent matters."""
    rules, record = random_course(chance)
    for key in KEYS:
        due = START + timedelta(hours=chance.randrange(6))
        sections = chance.choice([{}, {"Lab": SectionTimes(due + timedelta(hours=chance.randrange(-3, 3)))}])
        rules = with_policy(rules, key, due=due, sections=sections, late_penalty=10)
        hours = sorted(chance.randrange(most) for most in (12, 24, 60))
        attempts = [
            Attempt(10 * key + number, START + timedelta(hours=hour), chance.randrange(4 * number + 3))
            for number, hour in enumerate(hours)
        ]
        marks = chance.choice([{}, record[key].marks])
        marked = dict.fromkeys(marks, chance.choice(attempts).id)
        record[key] = StudentWork(attempts, marks=marks, section="Lab", marked_attempts=marked)
    return replace(rules, grace_days=chance.choice([1, 1, 2, 4])), record


def moved(rules, key, hours, now, section=None):
    old = rules.assignments[key].policy
    due = old.due_in(section) + timedelta(hours=hours)
    new = replace(old, sections={section: SectionTimes(due)}) if section else replace(old, due=due)
    return with_policy(rules, key, **vars(new.succeeding(old, now)))


def until(record, now):
    return {key: work._replace(attempts=[a for a in work.attempts if a.arrived <= now]) for key, work in record.items()}


def test_through_any_history_a_later_deadline_lowers_no_grade_and_an_upload_lowers_no_other():
    for seed in range(300):
        chance = random.Random(seed)
        rules, record = crowded_course(chance)
        before = START
        for hours in sorted(chance.sample(range(6, 70), 5)):
            now, key = START + timedelta(hours=hours, minutes=1), chance.choice(KEYS)
            earlier, so_far = until(record, before), until(record, now)
            old, new = points(rules, earlier), points(rules, so_far)
            assert all(new[each] == old[each] for each in KEYS if earlier[each] == so_far[each]), seed

            after = moved(rules, key, chance.choice([-5, 1, 2, 3, 5, 8, 24, 29]), now, chance.choice([None, "Lab"]))
            if after.assignments[key].policy.due_in("Lab") >= rules.assignments[key].policy.due_in("Lab"):
                assert_nothing_falls((rules, so_far), (after, so_far))
            extension = Extension(days=record[key].extension.days + chance.randrange(1, 3))
            assert_nothing_falls((after, so_far), (after, changed(so_far, key, extension=extension)))
            if chance.random() < 0.2:
                record = changed(record, key, extension=extension)
            rules, before = after, now


@examples
@given(courses())
def test_dropping_gives_the_highest_total_of_any_choice(course):
    rules, record = course
    parts = totals.shares(replace(rules, drop_lowest=0), derive(rules, record), END)
    droppable = [part for part in parts if part.grade.assignment.policy.droppable]
    choices = [gone for count in range(rules.drop_lowest + 1) for gone in combinations(droppable, count)]
    assert total(rules, record) == max(
        totals.percent(part for part in parts if part not in gone) or 0 for gone in choices
    )


@examples
@given(courses(), days)
def test_more_grace_days_never_lower_a_grade(course, more):
    rules, record = course
    assert_nothing_falls(course, (replace(rules, grace_days=rules.grace_days + more), record))


@examples
@given(courses(), keys)
def test_an_excusal_never_lowers_another_grade_and_spends_nothing(course, key):
    rules, record = course
    excused = changed(record, key, extension=Extension(excused=True))
    old, new = points(rules, record), points(rules, excused)
    assert all(new[other] >= old[other] for other in KEYS if other != key)
    assert derive(rules, excused).grades[key].grace_days == 0


@examples
@given(courses(), keys)
def test_a_regrade_upward_never_lowers_a_grade_or_moves_a_grace_day(course, key):
    rules, record = course
    raised = changed(
        record, key, attempts=[each._replace(score=min(10, each.score + 2)) for each in record[key].attempts]
    )
    assert_nothing_falls(course, (rules, raised))
    spent = [[grade.grace_days for grade in derive(rules, each).grades.values()] for each in (record, raised)]
    assert spent[0] == spent[1]


@examples
@given(courses())
def test_points_and_grace_days_stay_within_their_bounds_and_are_explained(course):
    rules, record = course
    standing = derive(rules, record)
    assert 0 <= standing.grace_days_left == rules.grace_days - sum(each.grace_days for each in standing.grades.values())
    assert 0 <= total(rules, record) <= 100
    for grade in (each for each in standing.grades.values() if each.attempt):
        cap = grade.assignment.policy.max_grace_days
        assert grade.lateness.covered <= min(grade.days_late, grade.grace_days)
        assert cap is None or grade.grace_days <= cap
        assert 0 <= grade.points <= rounded(grade.attempt.score + sum(grade.work.marks.values()))
        last = explanations.explain(grade, rules.zone)[-1]
        assert last == f"Grade: {explanations.number(grade.points)} of {explanations.number(grade.max_points)}."


@examples
@given(courses(), keys, st.integers(0, 48 * 12))
def test_a_fault_of_ours_changes_no_points_and_spends_nothing(course, key, halves):
    rules, record = course
    fault = Attempt(99, START + timedelta(minutes=30 * halves), None, failed=True)
    faulty = changed(record, key, attempts=sorted([*record[key].attempts, fault], key=lambda each: each.arrived))
    before, after = derive(rules, record), derive(rules, faulty)
    assert points(rules, faulty) == points(rules, record)
    assert after.grace_days_left == before.grace_days_left
    assert after.grades[key].attempts_used == before.grades[key].attempts_used


@examples
@given(courses(), keys, st.integers(0, 48 * 12), st.integers(0, 10))
def test_an_upload_warns_of_all_that_it_costs_and_costs_no_other_assignment(course, key, halves, score):
    rules, record = course
    now = START + timedelta(minutes=30 * halves)
    record = {k: each._replace(attempts=[a for a in each.attempts if a.arrived < now]) for k, each in record.items()}
    record = {k: each if each.attempts else each._replace(marks={}) for k, each in record.items()}
    warnings = " ".join(admit(rules, rules.assignments[key], Uploader("Ada", record), None, now).warnings)
    uploaded = changed(record, key, attempts=[*record[key].attempts, Attempt(99, now, score)])
    old, new = points(rules, record), points(rules, uploaded)
    spent = derive(rules, record).grace_days_left - derive(rules, uploaded).grace_days_left
    assert (f"spends {spent} grace day" in warnings) if spent else ("grace day" not in warnings)
    assert new[key] >= old[key] or "replaces" in warnings
    assert all(new[other] == old[other] for other in KEYS if other != key)


@examples
@given(courses(), keys, days)
def test_an_extension_is_the_same_as_a_deadline_so_many_calendar_days_later(course, key, more):
    rules, record = course
    moved = with_policy(rules, key, due=add_days(rules.assignments[key].policy.due, more, rules.zone))
    extended = changed(record, key, extension=Extension(days=more))
    assert points(rules, extended) == points(moved, changed(record, key, extension=Extension()))


@examples
@given(
    st.integers(1, 4), st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["", "a", "b", "c"])), max_size=15)
)
def test_no_run_of_pairings_gives_a_student_more_attempts_than_one_alone(limit, uploads):
    rules = CourseRules("UTC", 0, {1: GradedAssignment(1, "HW", Policy(max_attempts=limit, partners=True), [CODE])})
    held = {name: [] for name in "abc"}
    for number, (name, other) in enumerate(uploads):
        student, partner = (
            Uploader(each, {1: StudentWork(held[each])}) if each else None for each in (name, other.strip(name))
        )
        if not admit(rules, rules.assignments[1], student, partner, START).refusal:
            for each in {name, other} - {""}:
                held[each].append(Attempt(number, START, 1))
    assert all(len(attempts) <= limit for attempts in held.values())
    assert not uploads or any(held.values())
