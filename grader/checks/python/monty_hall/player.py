"""The program chooses the final door. The prize never enters the sandbox."""

import random
from dataclasses import replace
from functools import cache
from typing import Any

from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import Examiner, build_finding
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.monty_hall.games import Door, Doors, Game, dealt, exhibit, is_door
from grader.checks.python.monty_hall.trial import DoorTrial
from grader.model.report import Exhibit

GAMES, FEWEST_WINS = 10_000, 6367
"""The best play wins fewer with a probability of 1e-10."""
RULES = [
    "The host has opened a door that is neither your pick nor the prize's. Return one of the two closed doors.",
    f"Win at least {FEWEST_WINS:,} of {GAMES:,} games. The best play misses that by bad luck less than once in a "
    "billion.",
]


class PlayerTrial(DoorTrial):
    def arguments(self, game: Game) -> tuple[object, ...]:
        return game.pick, game.opened

    def legal_doors(self, game: Game) -> list[Door]:
        return [door for door in self.doors if door != game.opened]

    def pictured(self, game: Game, chosen: Any) -> Exhibit:
        return exhibit(self.doors, game, chosen)

    def fault(self, case: Game, value: Any) -> Fault | None:
        if is_door(self.doors, value) and value != case.opened:
            return None
        return Fault("wrong_answer", f"`{self.name}` returns something that is not a closed door.")


@cache
def _games(doors: Doors) -> list[Game]:
    rng = random.Random("player")
    return [dealt(doors, seed, rng.choice(doors), rng) for seed in range(GAMES)]


def examine(program: Program, name: str, doors: Doors, budget: int | None) -> Verdict:
    trial, games = PlayerTrial(name, doors, budget), _games(doors)
    examination = Examiner(program, trial).examine(games)
    if examination.findings:
        return examination.verdict()
    lost = [(game, final) for game, final in zip(games, examination.outcomes, strict=True) if final != game.prize]
    if (wins := GAMES - len(lost)) >= FEWEST_WINS:
        return examination.verdict()
    message = f"`{name}` wins {wins:,} of {GAMES:,} games, and at least {FEWEST_WINS:,} are needed."
    hint = "How often is the first pick right, and where is the prize when it is not?"
    game, final = next(((game, final) for game, final in lost if final == game.pick), lost[0])
    evidence = replace(trial.evidence(game, final), expected="the door that more often hides the prize")
    return replace(
        examination, findings=(build_finding(program, name, Fault("too_weak", message, hint), evidence),)
    ).verdict()
