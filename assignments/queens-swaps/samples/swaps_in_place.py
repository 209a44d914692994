# expect: formulation changed_argument
# expect: climb wrong_answer
def pairs(board):
    return sum(abs(board[i] - board[j]) == j - i for j in range(len(board)) for i in range(j))


class Queens:
    def __init__(self, initial):
        self.initial = initial

    def actions(self, state):
        return [(i, j) for j in range(len(state)) for i in range(j)]

    def result(self, state, action):
        i, j = action
        state[i], state[j] = state[j], state[i]
        return state

    def goal_test(self, state):
        return pairs(state) == 0

    def h(self, node):
        return min(1, pairs(node.state))


def climb(board):
    board = list(board)
    for i in range(len(board) - 1):
        before = pairs(board)
        board[i], board[i + 1] = board[i + 1], board[i]
        if pairs(board) >= before:
            board[i], board[i + 1] = board[i + 1], board[i]
    return board
