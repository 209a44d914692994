"""What the host's and the player's trials share: a seeded call that returns one door."""

from abc import abstractmethod
from typing import Any

from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import call, shown
from grader.checks.python.monty_hall.games import Door, Doors, Game
from grader.engines.python import Call
from grader.model.report import Exhibit


class DoorTrial(Trial[Game]):
    isolation = "shared"
    case_noun = "games"

    def __init__(self, name: str, doors: Doors, budget: int | None) -> None:
        super().__init__(name, Call("seeded", name), budget)
        self.doors = doors

    @abstractmethod
    def arguments(self, game: Game) -> tuple[object, ...]:
        """What this role knows of the game."""

    @abstractmethod
    def legal_doors(self, game: Game) -> list[Door]: ...

    @abstractmethod
    def pictured(self, game: Game, chosen: Any) -> Exhibit: ...

    def sent(self, case: Game) -> object:
        return case.seed, self.arguments(case)

    def evidence(self, case: Game, outcome: Any) -> Evidence:
        query = call(self.name, *self.arguments(case))
        return Evidence(
            query=query,
            expected=" or ".join(map(repr, self.legal_doors(case))),
            actual=shown(outcome),
            exhibits=[self.pictured(case, outcome)],
            snippet=["import random", f"random.seed({case.seed})", f"print({query})"],
        )
