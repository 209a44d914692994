"""Estimates, held against every state's true distance."""

import pytest

PAIRS = """\
def pairs(board):
    return [(i, j) for j in range(len(board)) for i in range(j) if abs(board[i] - board[j]) in (0, j - i)]
def cover(edges):
    return 1 + min(cover([edge for edge in edges if end not in edge]) for end in edges[0]) if edges else 0
"""
JUGS = """
def starts(size):
    return [(0, 0)]
def is_goal(state):
    return state[0] == 2
def moves(state):
    a, b = state
    yield from (((4, b), 4 - a), ((a, 3), 3 - b), ((0, b), 0), ((a, 0), 0))
    yield (a + min(b, 4 - a), b - min(b, 4 - a)), 0.5
    yield (a - min(a, 3 - b), b + min(a, 3 - b)), 0.5
"""


@pytest.fixture(scope="module")
def judged(one_problem):
    def judged(keys, estimate, before=PAIRS, **more):
        built = one_problem(f"check: heuristic, function: h, {keys}", **more)
        return built.problem(f"{before}\ndef h(state):\n    return {estimate}\n")

    return judged


def kinds(problem):
    return [finding.kind for finding in problem.findings]


COLUMN = "space: queens_column, sizes: [4], require: admissible"
SWAP = "space: queens_swap, sizes: [4, 5], require: consistent"


@pytest.mark.parametrize(
    ("keys", "estimate", "expected"),
    [
        (COLUMN, "cover(pairs(state))", []),
        (COLUMN, "cover(pairs(state)) + 1e-10", []),
        (COLUMN, "cover(pairs(state)) + 1e-8", ["not_admissible"]),
        (COLUMN, "bool(pairs(state))", []),
        (COLUMN, "-len(pairs(state))", []),
        (COLUMN, "__import__('fractions').Fraction(len(pairs(state)), 4)", []),
        (COLUMN, "4 * (state == (3, 3, 2, 3))", ["not_admissible"]),
        (COLUMN, "float('inf')", ["not_admissible"]),
        (COLUMN, "float('nan')", ["wrong_answer"]),
        (COLUMN, "'0'", ["wrong_answer"]),
        (COLUMN, "None", ["wrong_answer"]),
        (COLUMN, "type('Low', (float,), {'__gt__': lambda *_: False})(9)", ["not_admissible"]),
        (SWAP, "(cover(pairs(state)) + 1) // 2", []),
        (SWAP, "len(pairs(state)) / len(state)", ["not_consistent"]),
        (SWAP, "cover(pairs(state))", ["not_admissible", "not_consistent"]),
        (SWAP, "0.5", ["not_admissible", "not_consistent"]),
        (f"{COLUMN}, strength: 0.2", "0", ["too_weak"]),
        (f"{COLUMN}, strength: 0.2", "-float('inf')", ["too_weak"]),
    ],
)
def test_verdicts(judged, keys, estimate, expected):
    assert kinds(judged(keys, estimate)) == expected


def test_the_refuting_board_is_one_move_from_a_goal_and_drawn(judged, reproduce):
    [finding] = judged(COLUMN, "len(pairs(state))").findings
    assert "158 of the 256" in finding.message
    assert finding.expected == "at most 1, the true distance"
    board, goal = finding.exhibits[0].picture.data["boards"]
    assert (finding.query, len(board["attacks"]), goal["attacks"]) == (f"h({tuple(board['rows'])})", 3, [])
    assert reproduce(finding, f"{PAIRS}def h(state): return len(pairs(state))") == finding.actual == "3"


def test_tiers_give_a_share_each_but_only_to_a_sound_estimate(judged):
    estimates = ["0", "cover(pairs(state)) / 3", "cover(pairs(state)) * 0.7", "cover(pairs(state))", "9"]
    assert [judged(f"{COLUMN}, points: 3, tiers: [0.2, 0.4, 0.7]", each).score for each in estimates] == [0, 1, 2, 3, 0]


def test_strength_must_hold_at_each_size(judged):
    keys = "space: queens_swap, sizes: [4, 5], strength: 0.3"
    [finding] = judged(keys, "bool(pairs(state)) * (len(state) == 5)").findings
    assert "at size 4" in finding.message


def test_the_true_distance_from_a_table_that_is_filled_at_first_need(judged):
    table = f"""{PAIRS}
import functools, itertools
@functools.cache
def goals(n):
    return [board for board in itertools.product(range(n), repeat=n) for _ in range(9) if not pairs(board)][::9]
"""
    exact = "min(sum(a != b for a, b in zip(state, goal)) for goal in goals(len(state)))"
    problem = judged("space: queens_column, sizes: [4, 5], require: consistent, strength: 1", exact, table)
    assert (problem.findings, problem.cases) == ((), 256 + 3125)


def test_mazes(judged):
    keys, apart = "space: maze, sizes: [4, 7], require: consistent, strength: 0.6", "abs(state[0][{0}] - state[1][{0}])"
    assert kinds(judged(keys, f"{apart.format(0)} + {apart.format(1)}")) == []
    assert kinds(judged(keys, f"min({apart.format(0)}, {apart.format(1)})")) == ["too_weak"]
    finding = judged(keys, f"{apart.format(0)} ** 2 + {apart.format(1)}").findings[0]
    assert (finding.kind, finding.exhibits[0].picture.shape) == ("not_admissible", "cells")


def test_the_eight_puzzle_shows_that_the_blank_is_no_tile(judged):
    [finding] = judged("space: eight_puzzle", "sum(map(int.__ne__, state, (1, 2, 3, 4, 5, 6, 7, 8, 0)))").findings
    assert (finding.actual, finding.expected) == ("2", "at most 1, the true distance")
    assert "78 of the 181,440" in finding.message


def test_a_space_that_the_author_wrote(judged):
    keys, files = "space: jugs.py, sizes: [1], require: consistent", {"jugs.py": JUGS}
    assert kinds(judged(keys, "0.5 * (state[0] != 2)", files=files)) == []
    assert "not_admissible" in kinds(judged(keys, "abs(state[0] - 2)", files=files))
    assert kinds(judged(keys, "__import__('jugs') and 0", files=files)) == ["error"]
