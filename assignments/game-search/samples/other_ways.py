"""Negamax, moves sorted by their estimates, no pruning on ties, and a table for the coins."""

import random
from fractions import Fraction
from functools import cache


def minimax(state, game):
    def negamax(state):
        if game.terminal_test(state):
            return game.utility(state, game.to_move(state))
        return max(-negamax(game.result(state, move)) for move in game.actions(state))

    worth = {move: -negamax(game.result(state, move)) for move in game.actions(state)}
    return random.choice([move for move in worth if worth[move] == max(worth.values())])


def alpha_beta(state, game, depth, evaluate, alpha=-1000, beta=1000):
    if depth == 0 or game.terminal_test(state):
        return evaluate(state), None
    is_max = game.to_move(state) == game.players[0]
    successors = {move: game.result(state, move) for move in game.actions(state)}
    found = []
    for move in sorted(successors, key=lambda move: evaluate(successors[move]), reverse=is_max):
        value = alpha_beta(successors[move], game, depth - 1, evaluate, alpha, beta)[0]
        found.append((value, move))
        alpha, beta = (max(alpha, value), beta) if is_max else (alpha, min(beta, value))
        if alpha > beta:
            break
    return max(found) if is_max else min(found)


def expectimax(state, game, depth, evaluate):
    def value(state, turn, rounds):
        if turn == len(game.players):
            turn, rounds = 0, rounds + 1
        if rounds == depth or game.terminal_test(state):
            return evaluate(state)
        values = [value(game.result(state, move), turn + 1, rounds) for move in game.actions(state)]
        return Fraction(sum(values), len(values)) if turn else max(values)

    return max(reversed(game.actions(state)), key=lambda move: value(game.result(state, move), 1, 0))


@cache
def winning_moves(heaps):
    return [
        (index, count)
        for index, heap in enumerate(heaps)
        for count in (2, 1)
        if count <= heap and count < sum(heaps)
        if not winning_moves((*heaps[:index], heap - count, *heaps[index + 1 :]))
    ]


def last_coin(state):
    heaps = state[0]
    return (winning_moves(heaps) or [(heaps.index(max(heaps)), 1)])[0]


# expect: minimax right
# expect: alpha_beta right
# expect: expectimax right
# expect: last_coin right
