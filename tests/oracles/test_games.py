"""Game values against brute force over strategies, and cutoffs against real searches."""

import math
import random
from fractions import Fraction
from itertools import count, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.oracles.games import Game, Position

SCORES = st.integers(-3, 3)
TREES = st.recursive(
    st.tuples(SCORES, st.just(())),
    lambda trees: st.tuples(SCORES, st.lists(trees, min_size=1, max_size=3).map(tuple)),
    max_leaves=12,
)


def game_of(tree, agents, opponents_are_random=False):
    nodes, positions = [(tree, 0)], []
    for (score, children), agent in nodes:
        positions.append(Position(None, agent, score, tuple(enumerate(range(len(nodes), len(nodes) + len(children))))))
        nodes += [(child, (agent + 1) % agents) for child in children]
    return Game(positions, opponents_are_random)


def plays(game, is_first_player):
    """Every way to fix one move in each of a side's positions."""
    own = [n for n, each in enumerate(game.positions) if each.moves and (each.agent == 0) == is_first_player]
    return [dict(zip(own, choice, strict=True)) for choice in product(*map(game.successors, own))]


def outcome(game, choices, horizon):
    number = 0
    while horizon and number in choices:
        number, horizon = choices[number], horizon - 1
    return game.positions[number].score


@given(TREES, st.integers(2, 4), st.sampled_from([1, 2, 3, math.inf]))
def test_a_value_is_that_of_the_best_strategy(tree, agents, horizon):
    game = game_of(tree, agents)
    table = [[outcome(game, mine | theirs, horizon) for theirs in plays(game, False)] for mine in plays(game, True)]
    assert game.value(0, horizon) == max(map(min, table)) == min(map(max, zip(*table, strict=True)))
    mean = max(Fraction(sum(row), len(row)) for row in table)
    assert game_of(tree, agents, opponents_are_random=True).value(0, horizon) == pytest.approx(float(mean))


def test_tic_tac_toe_has_its_known_size_and_is_a_draw():
    lines = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
    boards, positions = ["." * 9], []
    numbers = {boards[0]: 0}
    for board in boards:
        agent, rows = 1 - board.count(".") % 2, {board[a] + board[b] + board[c] for a, b, c in lines}
        score = ("XXX" in rows) - ("OOO" in rows)
        moves = {n: board[:n] + "XO"[agent] + board[n + 1 :] for n in range(9) if board[n] == "." and not score}
        boards += [after for after in moves.values() if numbers.setdefault(after, len(numbers)) >= len(boards)]
        positions.append(Position(board, agent, score, tuple((n, numbers[after]) for n, after in moves.items())))
    game = Game(positions)
    assert (len(positions), game.extent(0), game.value(0)) == (5478, (549_946, 9), 0)


def entered_by_alpha_beta(game, order, cuts_on_ties):
    entered, clock = {}, count()

    def search(number, alpha, beta):
        entered[number] = next(clock)
        is_max, values = game.positions[number].agent == 0, []
        for successor in order[number]:
            values.append(search(successor, alpha, beta))
            alpha, beta = (max(alpha, values[-1]), beta) if is_max else (alpha, min(beta, values[-1]))
            if alpha > beta or (cuts_on_ties and alpha == beta):
                break
        return (max if is_max else min)(values, default=game.positions[number].score)

    assert search(0, -math.inf, math.inf) == game.value(0)
    return entered


def test_alpha_beta_misses_no_cutoff_in_any_order_and_any_further_position_is_one():
    def grown(height):
        return rng.randint(-4, 4), tuple(grown(height - 1) for _ in range(rng.randint(1, 3) if height else 0))

    rng, further = random.Random(1), 0
    for _ in range(150):
        game = game_of(grown(rng.randint(2, 6)), rng.randint(2, 3))
        order = [sorted(game.successors(n), key=lambda _: rng.random()) for n in range(len(game.positions))]
        assert not list(game.missed_cutoffs(0, entered_by_alpha_beta(game, order, cuts_on_ties=True)))
        entered = entered_by_alpha_beta(game, order, cuts_on_ties=False)
        assert not list(game.missed_cutoffs(0, entered))
        for skipped in [below for above in entered for below in order[above] if below not in entered][:4]:
            assert [cutoff.position for cutoff in game.missed_cutoffs(0, entered | {skipped: 10**6})] == [skipped]
            further += 1
    assert further > 100
