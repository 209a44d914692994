"""What must hold of every course and every student's record."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import explanations, totals
from grader.course.admission import Member, admit
from grader.course.grades import derive
from grader.course.policy import Allowance, Attempt, Policy, Task, Terms, Work
from grader.course.times import add_days

# Clocks go back on 25 October in Berlin and on 1 November in New York.
START = datetime(2026, 10, 24, tzinfo=UTC)
END = START + timedelta(days=30)
KEYS = (1, 2, 3)
examples = settings(max_examples=120)


@st.composite
def courses(draw):
    """Terms and a record. One seeded generator makes them, which is many times quicker than a draw for each number."""
    chance = draw(st.randoms(use_true_random=True))

    def moment(days):
        return START + timedelta(minutes=30 * chance.randrange(48 * days))

    tasks, record = {}, {}
    for key in KEYS:
        policy = Policy(
            due=moment(9),
            late_penalty=chance.choice([0, 10, 12.5, 40, 100]),
            max_grace_days=chance.choice([None, None, 0, 1, 2]),
            counts=chance.choice(["best", "last"]),
            weight=chance.choice([None, 0, 1, 25]),
        )
        by_hand = chance.choice([{}, {"proof": 4}])
        tasks[key] = Task(key, f"HW{key}", policy, 10 + sum(by_hand.values()), by_hand)
        times = sorted(moment(12) for _ in range(chance.randrange(4)))
        attempts = [Attempt(10 * key + number, time, chance.randrange(31) / 3) for number, time in enumerate(times)]
        marks = {"proof": chance.randrange(5)} if by_hand and attempts else {}
        record[key] = Work(attempts, Allowance(days=chance.choice([0, 0, 1, 3])), marks=marks)
    return Terms(chance.choice(["Europe/Berlin", "America/New_York"]), chance.randrange(6), tasks), record


keys, days = st.sampled_from(KEYS), st.integers(1, 4)


def points(terms, record):
    return {key: grade.points or 0 for key, grade in derive(terms, record).grades.items()}


def total(terms, record):
    return totals.percent(totals.shares(terms, derive(terms, record), END)) or 0


def assert_nothing_falls(before, after):
    old, new = points(*before), points(*after)
    assert all(new[key] >= old[key] for key in KEYS)
    assert total(*after) >= total(*before)


def changed(record, key, **changes):
    return {**record, key: record[key]._replace(**changes)}


def with_policy(terms, key, **changes):
    task = terms.tasks[key]
    return replace(terms, tasks={**terms.tasks, key: replace(task, policy=replace(task.policy, **changes))})


@examples
@given(courses(), keys, days)
def test_an_extension_never_lowers_a_grade(course, key, more):
    terms, record = course
    extension = Allowance(days=record[key].allowance.days + more)
    assert_nothing_falls(course, (terms, changed(record, key, allowance=extension)))


@examples
@given(courses(), keys, days)
def test_a_deadline_whole_days_later_never_lowers_a_grade(course, key, more):
    """A few hours can: a grace day that they free may go to another assignment, and be missed by a later attempt."""
    terms, record = course
    due = add_days(terms.tasks[key].policy.due, more, terms.zone)
    assert_nothing_falls(course, (with_policy(terms, key, due=due), record))


@examples
@given(courses(), days)
def test_more_grace_days_never_lower_a_grade(course, more):
    terms, record = course
    assert_nothing_falls(course, (replace(terms, grace_days=terms.grace_days + more), record))


@examples
@given(courses(), keys)
def test_an_excusal_never_lowers_another_grade_and_spends_nothing(course, key):
    terms, record = course
    excused = changed(record, key, allowance=Allowance(excused=True))
    old, new = points(terms, record), points(terms, excused)
    assert all(new[other] >= old[other] for other in KEYS if other != key)
    assert derive(terms, excused).grades[key].grace_days == 0


@examples
@given(courses(), keys)
def test_a_regrade_upward_never_lowers_a_grade_or_moves_a_grace_day(course, key):
    terms, record = course
    raised = changed(
        record, key, attempts=[each._replace(score=min(10, each.score + 2)) for each in record[key].attempts]
    )
    assert_nothing_falls(course, (terms, raised))
    spent = [[grade.grace_days for grade in derive(terms, each).grades.values()] for each in (record, raised)]
    assert spent[0] == spent[1]


@examples
@given(courses())
def test_points_and_grace_days_stay_within_their_bounds_and_are_explained(course):
    terms, record = course
    standing = derive(terms, record)
    assert 0 <= standing.grace_days_left == terms.grace_days - sum(each.grace_days for each in standing.grades.values())
    assert 0 <= total(terms, record) <= 100
    for grade in (each for each in standing.grades.values() if each.attempt):
        cap = grade.task.policy.max_grace_days
        assert grade.lateness.covered <= min(grade.days_late, grade.grace_days)
        assert cap is None or grade.grace_days <= cap
        assert 0 <= grade.points <= round(grade.attempt.score + sum(grade.work.marks.values()), 2)
        last = explanations.explain(grade, terms.zone)[-1]
        assert last == f"Grade: {explanations.number(grade.points)} of {explanations.number(grade.max_points)}."


@examples
@given(courses(), keys, st.integers(0, 48 * 12))
def test_a_fault_of_ours_changes_no_points_and_spends_nothing(course, key, halves):
    terms, record = course
    fault = Attempt(99, START + timedelta(minutes=30 * halves), None, failed=True)
    faulty = changed(record, key, attempts=sorted([*record[key].attempts, fault], key=lambda each: each.arrived))
    before, after = derive(terms, record), derive(terms, faulty)
    assert points(terms, faulty) == points(terms, record)
    assert after.grace_days_left == before.grace_days_left
    assert after.grades[key].attempts_used == before.grades[key].attempts_used


@examples
@given(courses(), keys, st.integers(0, 48 * 12), st.integers(0, 10))
def test_an_upload_warns_of_all_that_it_costs_and_costs_no_other_assignment(course, key, halves, score):
    terms, record = course
    now = START + timedelta(minutes=30 * halves)
    record = {k: each._replace(attempts=[a for a in each.attempts if a.arrived < now]) for k, each in record.items()}
    record = {k: each if each.attempts else each._replace(marks={}) for k, each in record.items()}
    warnings = " ".join(admit(terms, terms.tasks[key], Member("Ada", record), None, now).warnings)
    uploaded = changed(record, key, attempts=[*record[key].attempts, Attempt(99, now, score)])
    old, new = points(terms, record), points(terms, uploaded)
    spent = derive(terms, record).grace_days_left - derive(terms, uploaded).grace_days_left
    assert (f"spends {spent} grace day" in warnings) if spent else ("grace day" not in warnings)
    assert new[key] >= old[key] or "replaces" in warnings
    assert all(new[other] == old[other] for other in KEYS if other != key)


@examples
@given(courses(), keys, days)
def test_an_extension_is_the_same_as_a_deadline_so_many_calendar_days_later(course, key, more):
    terms, record = course
    moved = with_policy(terms, key, due=add_days(terms.tasks[key].policy.due, more, terms.zone))
    extended = changed(record, key, allowance=Allowance(days=more))
    assert points(terms, extended) == points(moved, changed(record, key, allowance=Allowance()))


@examples
@given(
    st.integers(1, 4), st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["", "a", "b", "c"])), max_size=15)
)
def test_no_run_of_pairings_gives_a_student_more_attempts_than_one_alone(limit, uploads):
    terms = Terms("UTC", 0, {1: Task(1, "HW", Policy(max_attempts=limit, partners=True), 10)})
    held = {name: [] for name in "abc"}
    for number, (name, other) in enumerate(uploads):
        student, partner = (Member(each, {1: Work(held[each])}) if each else None for each in (name, other.strip(name)))
        if not admit(terms, terms.tasks[1], student, partner, START).refusal:
            for each in {name, other} - {""}:
                held[each].append(Attempt(number, START, 1))
    assert all(len(attempts) <= limit for attempts in held.values())
    assert not uploads or any(held.values())
