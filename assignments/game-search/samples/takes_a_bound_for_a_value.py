"""A move that was cut off on a tie looks as good as the best. And the best value starts at 0."""

from math import inf


def minimax(state, game):
    me = game.to_move(state)

    def value(state):
        if game.terminal_test(state):
            return game.utility(state, me)
        values = [value(game.result(state, move)) for move in game.actions(state)]
        return max(values) if game.to_move(state) == me else min(values)

    best, best_value = None, 0
    for move in game.actions(state):
        if (found := value(game.result(state, move))) >= best_value:
            best, best_value = move, found
    return best


def alpha_beta(state, game, depth, evaluate, alpha=-inf, beta=inf):
    if depth == 0 or game.terminal_test(state):
        return evaluate(state), None
    is_max = game.to_move(state) == game.players[0]
    best = (-inf if is_max else inf), None
    for move in game.actions(state):
        value, _ = alpha_beta(game.result(state, move), game, depth - 1, evaluate, alpha, beta)
        if is_max and value >= best[0]:
            best, alpha = (value, move), max(alpha, value)
        if not is_max and value <= best[0]:
            best, beta = (value, move), min(beta, value)
        if alpha >= beta:
            break
    return best


# expect: minimax wrong_answer
# expect: alpha_beta not_optimal
