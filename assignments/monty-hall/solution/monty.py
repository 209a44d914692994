import random

DOORS = (1, 2, 3)


def open_door(prize, pick):
    return random.choice([door for door in DOORS if door not in (prize, pick)])


def final_door(pick, opened):
    [other] = [door for door in DOORS if door not in (pick, opened)]
    return other


def simulate(new_game, games, switch):
    wins = 0
    for _ in range(games):
        game = new_game()
        pick = random.choice(game.doors)
        opened = game.pick(pick)
        wins += game.finish(final_door(pick, opened) if switch else pick)
    return wins / games


def chance_by_switching(doors, opened):
    """The first pick must be wrong, and the second right."""
    return (doors - 1) / doors / (doors - 1 - opened)
