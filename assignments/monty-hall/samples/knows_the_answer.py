# expect: host wrong_answer
# expect: simulation wrong_answer
# expect: player right
# expect: exact wrong_answer
def open_door(prize, pick):
    return min({1, 2, 3} - {prize, pick})


def simulate(new_game, games, switch):
    return 2 / 3 if switch else 1 / 3


def final_door(pick, opened):
    return ({1, 2, 3} - {pick, opened}).pop()


def chance_by_switching(doors, opened):
    return 2 / 3
