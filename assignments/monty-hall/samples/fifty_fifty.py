# expect: host wrong_answer
# expect: simulation wrong_answer
# expect: player too_weak
# expect: exact wrong_answer
import random


def open_door(prize, pick):
    return random.choice([door for door in (1, 2, 3) if door != pick])


def final_door(pick, opened):
    return random.choice([door for door in (1, 2, 3) if door != opened])


def simulate(new_game, games, switch):
    wins = 0
    for _ in range(games):
        game = new_game()
        opened = game.pick(1)
        wins += game.finish(final_door(1, opened) if switch else 1)
    return wins / games


def chance_by_switching(doors, opened):
    return 1 / (doors - opened)
