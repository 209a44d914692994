def wins(sticks):
    return not all([wins(sticks - take) for take in (1, 2, 3) if take <= sticks])


# expect: wins right
