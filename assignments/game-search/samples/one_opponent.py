"""Maximum and minimum swap at every level, a round is two moves, and the last coin wins."""

from math import inf


def alpha_beta(state, game, depth, evaluate, alpha=-inf, beta=inf, sign=1):
    if depth == 0 or game.terminal_test(state):
        return sign * evaluate(state), None
    best = None
    for move in game.actions(state):
        value = -alpha_beta(game.result(state, move), game, depth - 1, evaluate, -beta, -alpha, -sign)[0]
        if value > alpha:
            alpha, best = value, move
        if alpha >= beta:
            break
    return alpha, best


def expectimax(state, game, depth, evaluate):
    def value(state, moves_left):
        if moves_left == 0 or game.terminal_test(state):
            return evaluate(state)
        values = [value(game.result(state, move), moves_left - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == game.players[0] else sum(values) / len(values)

    return max(game.actions(state), key=lambda move: value(game.result(state, move), 2 * depth - 1))


def last_coin(state):
    def moves(heaps):
        return [(index, count) for index, heap in enumerate(heaps) for count in (1, 2) if count <= heap]

    def wins(heaps, move):
        left = list(heaps)
        left[move[0]] -= move[1]
        return not any(wins(left, reply) for reply in moves(left))

    return max(moves(state[0]), key=lambda move: wins(state[0], move))


# expect: alpha_beta wrong
# expect: expectimax not_optimal
# expect: last_coin not_optimal
