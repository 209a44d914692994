def minimax(state, game):
    """A best move."""
    raise NotImplementedError


def alpha_beta(state, game, depth, evaluate):
    """The state's value and a best move, looking `depth` moves ahead."""
    raise NotImplementedError


def expectimax(state, game, depth, evaluate):
    """A best move against opponents who play at random, looking `depth` rounds ahead."""
    raise NotImplementedError


def last_coin(state):
    """A best move, as `(index of the heap, number of coins)`."""
    raise NotImplementedError


if __name__ == "__main__":

    class TwoMoves:
        """A state is the letters of the moves so far."""

        players = ("MAX", "MIN")
        scores = {"aa": 3, "ab": 4, "ba": 2, "bb": 9}

        def to_move(self, state):
            return self.players[len(state) % 2]

        def actions(self, state):
            return [] if state in self.scores else ["a", "b"]

        def result(self, state, move):
            return state + move

        def terminal_test(self, state):
            return state in self.scores

        def utility(self, state, player):
            return self.scores[state] if player == "MAX" else -self.scores[state]

    def evaluate(state):
        return TwoMoves.scores.get(state, 0)

    print("minimax should be a, and is", minimax("", TwoMoves()))
    print("alpha_beta should be (3, 'a'), and is", alpha_beta("", TwoMoves(), 2, evaluate))
    print("expectimax should be b, and is", expectimax("", TwoMoves(), 1, evaluate))
    print("last_coin should be (0, 2), and is", last_coin(((3,), "A")))
