"""Without a `budget`, a slow program is not taken for an endless one, and an endless one is stopped early."""

import pytest

from grader.checks import _allowance
from grader.checks.python._shared import budgets, case_runner
from grader.engines.python import Session

WINS = "def wins(sticks):\n    return sticks % 4 != 0\n"
UNPRUNED = "def wins(sticks):\n    return not all([wins(sticks - take) for take in (1, 2, 3) if take <= sticks])\n"


@pytest.fixture(autouse=True)
def a_small_allowance(monkeypatch):
    """All amounts at about a hundredth, so that the tests can use them up."""
    monkeypatch.setattr(_allowance, "SECONDS", 0.8)
    monkeypatch.setattr(_allowance, "LEAST_SECONDS", 0.2)
    monkeypatch.setattr(_allowance, "THOROUGH_SECONDS", 0.2)
    monkeypatch.setattr(budgets, "LOOP_WORK", (600_000, 300_000))
    monkeypatch.setattr(case_runner, "SLOW_WORK", 200_000)


@pytest.fixture
def game(one_problem):
    def game(sticks, more=""):
        return one_problem(f"check: function, function: wins, arguments: {{sticks: '{sticks}'}}{more}", WINS)

    return game


def test_a_slow_program_is_run_on_every_case_that_the_allowance_has_room_for(game):
    problem = game("between(0, 18)").problem(UNPRUNED)
    assert (problem.score, problem.cases, problem.notes) == (1, 19, ())


def test_the_dearest_cases_are_left_out_with_a_note(game):
    problem = game("between(0, 30)").problem(UNPRUNED)
    [note] = problem.notes
    assert (problem.score, note.kind) == (1, "cases_left_out")
    assert f"{31 - problem.cases} of the 31 inputs" in note.message


def test_cheap_cases_that_come_after_the_dearest_are_still_judged(game):
    slow_first = UNPRUNED.replace("wins", "slowly") + "wins = lambda n: slowly(60) if n == 0 else n % 4 != 0 or n == 28"
    assert game("between(0, 30)").kinds(slow_first) == ["wrong_answer"]


def test_a_program_that_outruns_the_allowance_without_a_loop_is_too_slow(game):
    [finding] = game("between(60, 60)").problem(UNPRUNED).findings
    assert (finding.kind, finding.query) == ("too_slow", "wins(60)")
    assert "no sign of a loop" in finding.message
    assert "4,800,000 steps" in finding.message


def test_one_endless_case_of_a_quick_program_is_not_left_out(game):
    text = f"{UNPRUNED.replace('wins', 'slowly')}wins = lambda n: slowly(60) if n == 20 else n % 4 != 0"
    assert game("between(0, 30)").kinds(text) == ["too_slow"]


def test_an_authors_budget_still_counts(game):
    assert game("between(0, 18)", ", budget: 20000").kinds(UNPRUNED) == ["no_termination"]


def test_the_budget_of_a_loop_follows_what_the_program_took_on_other_cases(game):
    text = "def wins(n):\n    i = 0\n    while i < 5 ** n: i += 1\n    return n % 4 != 0"
    assert game("between(0, 9)").kinds(text) == []


def test_the_budget_of_a_loop_follows_what_the_solution_takes(one_problem):
    keys = "check: function, function: total, arguments: {n: 'between(1000, 1000)'}"
    built = one_problem(keys, "total = lambda n: sum(k for k in range(2 * n)) and n")
    assert built.kinds("def total(n):\n    i = 0\n    while i < n * n: i += 1\n    return n") == []


def test_many_short_loops_are_no_sign_of_an_endless_one(game):
    text = "def wins(n):\n    for _ in range(1000):\n        i = 0\n        while i < 1000: i += 1\n    return True"
    assert game("between(1, 1)").kinds(text) == []


@pytest.mark.parametrize(
    ("loop", "is_proved"),
    [
        ("while n % 4 == 3: pass", True),
        ("while n == 3: p = p + [1]", True),
        ("while len(p) < n: print(n)", True),
        ("while n != 0: n -= 2", False),
        ("while n == 3 or not p: p = copy(p) + [1]", False),
        ("for k in itertools.count(): p = k", False),
        ("for k in p: p.append(k)", False),
        ("next(k for k in itertools.count() if k < 0)", False),
        ("sum(itertools.repeat(0))", False),
    ],
)
def test_a_loop_is_stopped_early_and_claimed_only_if_it_was_shown(game, monkeypatch, loop, is_proved):
    steps, measure = [], Session.measure

    def counting(*arguments):
        results = measure(*arguments)
        steps.extend(result.steps for result in results)
        return results

    monkeypatch.setattr(Session, "measure", counting)
    text = f"import itertools; copy = list\ndef wins(n):\n    was, p = n, [0]\n    {loop}\n    return was % 4 != 0"
    [finding] = game("between(0, 9)").problem(text).findings
    assert (finding.kind, "no way out" in finding.message) == ("no_termination", is_proved)
    assert finding.lines == (() if loop.startswith("sum") else (4,))
    assert sum(steps) < 3_000_000


@pytest.mark.parametrize(
    "loop",
    [
        "try:\n        while True: i = i + 1 + 0 // (550_000 - i)\n    except ZeroDivisionError: pass",
        "while len(p) < 550_000: p.append(0)",
        "while p[0] < 550_000: p[0] += 1",
        "while True:\n        if (i := i + 1) > 550_000: break",
    ],
)
def test_a_long_loop_that_has_a_way_out_is_right(game, loop):
    assert game("between(1, 1)").kinds(f"def wins(n):\n    i, p = 0, [0]\n    {loop}\n    return True") == []


def test_a_slow_test_passes_and_an_endless_one_costs_only_itself(one_problem):
    tests = "from work import wins\n" + "".join(f"def test_{n}(): assert wins({n})\n" for n in (19, 61, 5))
    built = one_problem("check: pytest, file: tests/test_it.py, points: 3", WINS, {"tests/test_it.py": tests})
    problem = built.problem(UNPRUNED)
    assert (problem.score, [finding.kind for finding in problem.findings]) == (2, ["too_slow"])


def test_a_loop_may_count_up_to_its_argument(one_problem):
    keys = "check: function, function: total, arguments: {n: 'between(0, 3)'}, examples: ['total(700000)']"
    counting = "def total(n):\n    t = 0\n    while n > 0:\n        t, n = t + n, n - 1\n    return t\n"
    assert one_problem(keys, "def total(n): return n * (n + 1) // 2").kinds(counting) == []
