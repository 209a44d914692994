"""The compass that search homework in the Berkeley style imports as `game`."""


class Directions:
    NORTH, EAST, SOUTH, WEST, STOP = "North", "East", "South", "West", "Stop"

    RIGHT = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH, STOP: STOP}  # noqa: RUF012
    LEFT = {after: before for before, after in RIGHT.items()}  # noqa: RUF012
    REVERSE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST, STOP: STOP}  # noqa: RUF012
