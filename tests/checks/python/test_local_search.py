"""Every result must be legal, and enough of them solutions."""

import pytest

from tests.fixtures.python_checks import changed

CLIMBING = "check: local_search, function: climb, algorithm: hill_climbing, sizes: [5], success: 0.5, runs: 60"
CLIMB = """\
def attacks(board):
    return sum(abs(board[i] - board[j]) in (0, j - i) for j in range(len(board)) for i in range(j))
def climb(board):
    n = len(board)
    best = min((board[:i] + (row,) + board[i + 1:] for i in range(n) for row in range(n)), key=attacks)
    return climb(best) if attacks(best) < attacks(board) else board
"""
REPAIRING = "check: local_search, function: repair, algorithm: min_conflicts, sizes: [7], success: 0.7, runs: 40"
REPAIR = """\
import random
def repair(csp, max_steps):
    chosen = {x: random.choice(csp.domains[x]) for x in csp.variables}
    def conflicts(x, a):
        return sum(not csp.constraints(x, a, y, chosen[y]) for y in csp.neighbors[x])
    for _ in range(max_steps):
        if not (troubled := [x for x in chosen if conflicts(x, chosen[x])]):
            return chosen
        x = random.choice(troubled)
        chosen[x] = min(csp.domains[x], key=lambda a: (conflicts(x, a), random.random()))
    return None
"""


def test_right_programs_pass_with_the_same_report_each_time(one_problem):
    assert one_problem(CLIMBING, CLIMB).kinds(changed(CLIMB, "else board", "else list(board)")) == []
    first, second = (one_problem(REPAIRING, REPAIR).problem(f"{REPAIR}random.seed()") for _ in range(2))
    assert first == second
    assert first.findings == ()


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (("climb(best) if", "best if"), "one move would improve"),
        (("for i in range(n) for row", "for i in range(1, n) for row"), "one move would improve"),
        (("min(", "max(", "<", ">"), "more attacks"),
        (("row in range(n)", "row in range(n + 1)"), "not a board"),
    ],
)
def test_an_illegal_climb_is_shown_on_four_queens(one_problem, reproduce, edits, said):
    text = changed(CLIMB, *edits)
    [finding] = one_problem(CLIMBING, CLIMB).problem(text).findings
    assert said in finding.message
    assert len(finding.exhibits[0].picture.data["boards"][0]["rows"]) == 4
    assert finding.actual.startswith(reproduce(finding, text))


@pytest.mark.parametrize(
    ("edits", "kind"),
    [
        (("return None", "return chosen"), "wrong_answer"),
        (("(x, a, y, chosen[y])", "(x, chosen[y], y, a)"), "wrong_answer"),
        (("min(", "max("), "too_weak"),
        (("return chosen", "return None"), "too_weak"),
    ],
)
def test_a_wrong_repair(one_problem, reproduce, edits, kind):
    text = changed(REPAIR, *edits)
    [finding] = one_problem(REPAIRING, REPAIR).problem(text).findings
    assert (finding.kind, reproduce(finding, text)) == (kind, finding.actual)


def test_an_author_hears_of_a_rate_that_the_solution_misses(one_problem):
    [warning] = one_problem(CLIMBING.replace("0.5", "0.99"), CLIMB).plan.problems["it"].warnings
    assert "Right programs may fail" in warning


@pytest.mark.parametrize("remainder", range(0, 50, 10))
def test_an_illegal_result_from_one_start_in_fifty(one_problem, remainder):
    slip = f"\ndef rarely(board):\n    return None if hash(board) % 50 == {remainder} else climb(board)"
    built = one_problem(changed(CLIMBING, ": climb,", ": rarely,", "60", "40"), f"{CLIMB}rarely = climb")
    assert built.kinds(CLIMB + slip) == ["wrong_answer"]
    slip = f"    if random.randrange(50) == {remainder}:\n        return chosen\n    def conflicts"
    assert one_problem(REPAIRING, REPAIR).kinds(changed(REPAIR, "    def conflicts", slip)) == ["wrong_answer"]


def test_few_starts_are_all_tried(one_problem):
    built = one_problem(changed(CLIMBING, "[5]", "[4]", "0.5", "0.3", "60", "500"), CLIMB)
    assert len({run.start for run in built.plan.problems["it"].further}) == 4**4
