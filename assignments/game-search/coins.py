"""Whoever takes the last coin loses. A state is the heaps and the player to move."""

PLAYERS = ("A", "B")


def starts():
    return [(heaps, player) for heaps in [(2, 3, 4), (1, 1, 1, 1, 2), (12,)] for player in PLAYERS]


def player(state):
    return state[1]


def moves(state):
    heaps, mover = state
    for index, heap in enumerate(heaps):
        for count in range(1, min(heap, 2) + 1):
            left = (*heaps[:index], heap - count, *heaps[index + 1 :])
            yield (index, count), (left, "B" if mover == "A" else "A")


def score(state):
    return 1 if state[1] == "A" else -1
