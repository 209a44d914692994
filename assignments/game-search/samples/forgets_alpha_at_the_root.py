"""Every move of the root is searched with new bounds, and the mean is rounded down."""

from math import inf


def bounded(state, game, depth, evaluate, alpha, beta):
    if depth == 0 or game.terminal_test(state):
        return evaluate(state)
    is_max = game.to_move(state) == game.players[0]
    for move in game.actions(state):
        value = bounded(game.result(state, move), game, depth - 1, evaluate, alpha, beta)
        if is_max:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if is_max else beta


def alpha_beta(state, game, depth, evaluate):
    moves = game.actions(state)
    return max((bounded(game.result(state, move), game, depth - 1, evaluate, -inf, inf), move) for move in moves)


def expectimax(state, game, depth, evaluate):
    def value(state, moves_left):
        if moves_left == 0 or game.terminal_test(state):
            return evaluate(state)
        values = [value(game.result(state, move), moves_left - 1) for move in game.actions(state)]
        return max(values) if game.to_move(state) == game.players[0] else sum(values) // len(values)

    return max(game.actions(state), key=lambda move: value(game.result(state, move), depth * len(game.players) - 1))


# expect: alpha_beta inefficient
# expect: expectimax not_optimal
