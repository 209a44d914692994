# expect: host right
# expect: simulation right
# expect: player right
# expect: exact right
from fractions import Fraction
from random import randint


def open_door(prize, pick):
    while (door := randint(1, 3)) in (prize, pick):
        pass
    return door


def final_door(pick, opened):
    return 6 - pick - opened


def simulate(new_game, games, switch):
    tables = [new_game() for _ in range(games)]
    opened = [game.pick(1) for game in tables]
    return Fraction(sum(game.finish(5 - door if switch else 1) for game, door in zip(tables, opened)), games)


def chance_by_switching(doors, opened):
    return (1 - Fraction(1, doors)) / (doors - opened - 1)
