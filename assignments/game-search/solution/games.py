from math import inf


def minimax(state, game):
    me = game.to_move(state)

    def value(state):
        if game.terminal_test(state):
            return game.utility(state, me)
        values = [value(game.result(state, move)) for move in game.actions(state)]
        return max(values) if game.to_move(state) == me else min(values)

    return max(game.actions(state), key=lambda move: value(game.result(state, move)))


def alpha_beta(state, game, depth, evaluate):
    me = game.to_move(state)

    def search(state, depth, alpha, beta):
        if not depth or game.terminal_test(state):
            return evaluate(state), None
        is_mine, best = game.to_move(state) == me, None
        for move in game.actions(state):
            value, _ = search(game.result(state, move), depth - 1, alpha, beta)
            if not is_mine:
                beta = min(beta, value)
            elif value > alpha:
                alpha, best = value, move
            if alpha >= beta:
                break
        return (alpha if is_mine else beta), best

    return search(state, depth, -inf, inf)


def expectimax(state, game, depth, evaluate):
    me = game.to_move(state)

    def worth(state, move, moves_left):
        state, moves_left = game.result(state, move), moves_left - 1
        if not moves_left or game.terminal_test(state):
            return evaluate(state)
        values = [worth(state, move, moves_left) for move in game.actions(state)]
        return max(values) if game.to_move(state) == me else sum(values) / len(values)

    return max(game.actions(state), key=lambda move: worth(state, move, depth * len(game.players)))


class Coins:
    def to_move(self, state):
        _, player = state
        return player

    def actions(self, state):
        heaps, _ = state
        return [(index, count) for index, heap in enumerate(heaps) for count in (1, 2) if count <= heap]

    def result(self, state, move):
        (heaps, player), (index, count) = state, move
        left = list(heaps)
        left[index] -= count
        return tuple(left), {"A": "B", "B": "A"}[player]

    def terminal_test(self, state):
        return not self.actions(state)

    def utility(self, state, player):
        return int(self.to_move(state) == player)


def last_coin(state):
    return minimax(state, Coins())
