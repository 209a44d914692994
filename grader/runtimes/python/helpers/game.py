"""The compass that search homework in the Berkeley style imports as `game`."""


class Directions:
    NORTH, EAST, SOUTH, WEST, STOP = "North", "East", "South", "West", "Stop"

    RIGHT = {NORTH: EAST, EAST: SOUTH, SOUTH: WEST, WEST: NORTH, STOP: STOP}  # noqa: RUF012
    LEFT = {after: before for before, after in RIGHT.items()}  # noqa: RUF012
    REVERSE = {NORTH: SOUTH, EAST: WEST, SOUTH: NORTH, WEST: EAST, STOP: STOP}  # noqa: RUF012


class Actions:
    """Directions as steps `(x, y)` on a grid whose y grows to the north."""

    _STEPS = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}  # noqa: RUF012

    @staticmethod
    def reverseDirection(action: str) -> str:
        return Directions.REVERSE.get(action, action)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> tuple[float, float]:
        x, y = Actions._STEPS[direction]
        return x * speed, y * speed

    @staticmethod
    def vectorToDirection(vector: tuple[float, float]) -> str:
        x, y = vector
        if y:
            return "North" if y > 0 else "South"
        if x:
            return "East" if x > 0 else "West"
        return "Stop"
