import random

DOORS = [1, 2, 3]


def open_door(prize, pick):
    raise NotImplementedError


def simulate(new_game, games, switch):
    raise NotImplementedError


def final_door(pick, opened):
    raise NotImplementedError


def chance_by_switching(doors, opened):
    raise NotImplementedError


if __name__ == "__main__":

    class Game:
        def __init__(self):
            self.doors = list(DOORS)
            self._prize = random.choice(DOORS)

        def pick(self, door):
            return open_door(self._prize, door)

        def finish(self, door):
            return door == self._prize

    print("staying wins", simulate(Game, 10_000, False))
    print("switching wins", simulate(Game, 10_000, True))
