"""A class that states a problem must have the oracle's moves and goals."""

import pytest

from tests.fixtures.problems.formulation import KEYS, QUEENS
from tests.fixtures.python_checks import changed

PAIRS = "[(i, j) for i in range(self.n) for j in range(i)]"


@pytest.mark.parametrize(
    "edits",
    [
        (PAIRS, "({i, j} for i in range(self.n) for j in range(self.n) if i != j)"),
        (PAIRS, "[lambda p=(i, j): p for i in range(self.n) for j in range(i)]", "= action,", "= action(),"),
        ("return rows", "return tuple(rows)"),
        ("class Queens:", "from search import Problem\nclass Queens(Problem):"),
    ],
    ids=["each swap twice", "actions that are functions", "tuples", "a subclass"],
)
def test_actions_may_be_called_anything(one_problem, edits):
    assert one_problem(KEYS).problem(changed(QUEENS, *edits)).findings == ()


@pytest.mark.parametrize(
    ("edits", "kind", "score", "printed"),
    [
        (("action, list(state)", "action, state"), "changed_argument", 2, "(1, 0) [3, 1, 0, 2] from [3, 1, 0, 2]"),
        (("for j in range(i)]", "for j in range(i + 1)]"), "wrong_answer", 2, "(0, 0) [1, 3, 0, 2] from [1, 3, 0, 2]"),
        (("for j in range(i)]", "for j in range(1, i)]"), "missing_answer", 2, "(2, 1) "),
        (("abs(state[i] - state[j])", "state[i] - state[j]"), "wrong_answer", 2, "True"),
        (("return all(", "return self.n == 4 and all("), "missing_answer", 1, "False"),
        (("return not", "return 2 - 2 *"), "not_admissible", 2, "2"),
    ],
)
def test_a_slip_costs_its_part(one_problem, reproduce, edits, kind, score, printed):
    text = changed(QUEENS, *edits)
    problem = one_problem(KEYS).problem(text)
    assert (problem.findings[0].kind, problem.score) == (kind, score)
    assert reproduce(problem.findings[0], text).startswith(printed)


def test_actions_that_can_be_listed_only_once(one_problem):
    once = changed(
        QUEENS, f"return {PAIRS}", "return self.pairs", "len(initial)", f"len(initial); self.pairs = iter({PAIRS})"
    )
    assert one_problem(KEYS).kinds(once) == ["missing_answer"]


def test_a_class_of_stubs_earns_nothing(one_problem):
    stubs = "class Queens(list):\n    actions = lambda *_: []\n    goal_test = h = lambda *_: 0"
    assert one_problem(KEYS).problem(stubs).score == 0


def test_a_missing_class_or_method(one_problem):
    missing = one_problem(KEYS).problem("")
    assert (missing.score, [finding.kind for finding in missing.findings]) == (0, ["not_defined"])
    assert one_problem(KEYS).problem(changed(QUEENS, "def h", "def estimate")).score == 2
