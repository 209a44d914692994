def wins(sticks):
    while sticks % 4 == 3:
        pass
    return sticks % 4 != 0


# expect: wins no_termination
