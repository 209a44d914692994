"""The game's rules, and a game as text and as a picture."""

import random
from typing import Any, NamedTuple

from grader.model.report import Exhibit, Picture

Door = int | str
Doors = tuple[Door, Door, Door]


class Game(NamedTuple):
    seed: int
    prize: Door
    pick: Door
    opened: Door | None = None


def may_open(doors: Doors, prize: Door, pick: Door) -> list[Door]:
    return [door for door in doors if door not in (prize, pick)]


def dealt(doors: Doors, seed: int, pick: Door, rng: random.Random) -> Game:
    """A random game, up to the moment at which the player may switch."""
    prize = rng.choice(doors)
    return Game(seed, prize, pick, rng.choice(may_open(doors, prize, pick)))


def is_door(doors: Doors, value: Any) -> bool:
    return type(value) is not bool and value in doors


def exhibit(doors: Doors, game: Game, final: Any = None) -> Exhibit:
    marks = {"prize": game.prize, "picked": game.pick, "opened": game.opened, "final": final}
    shown = {label: marked for label, marked in marks.items() if is_door(doors, marked)}
    rows = [[{"text": str(door), "tone": "empty"} for door in doors]]
    rows += [
        [{"text": "●", "tone": "good"} if door == marked else {"text": "", "tone": "plain"} for door in doors]
        for marked in shown.values()
    ]
    lines = [f"door {door}: {', '.join(label for label in shown if shown[label] == door) or '–'}" for door in doors]
    picture = Picture(shape="cells", data={"grids": [{"labels": ["door", *shown], "rows": rows}]})
    return Exhibit(title="The game", text="\n".join(lines), picture=picture)
