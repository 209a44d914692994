"""The program opens a door, knowing where the prize is."""

from dataclasses import replace
from itertools import product
from typing import Any

from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import Evidence, Examiner, build_finding
from grader.checks.python._shared.notation import call
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.monty_hall.games import Door, Doors, Game, exhibit, is_door, may_open
from grader.checks.python.monty_hall.trial import DoorTrial
from grader.model.report import Exhibit
from grader.oracles.binomial import RISK, fewest_successes

REPEATS = 600
"""Games for each of the nine pairs of prize and pick."""
FEWEST = fewest_successes(REPEATS, 1 / 2, RISK / 6)
"""The risk is divided by six: three situations offer a choice, of two doors each."""


def rules(is_fair: bool) -> list[str]:
    fairness = (
        f"Where two doors will do, choose at random: each must be opened in at least {FEWEST} of {REPEATS} such games. "
        "A fair host misses that by bad luck less than once in a billion."
    )
    return ["Return a door that neither hides the prize nor is the player's pick.", *([fairness] if is_fair else [])]


class HostTrial(DoorTrial):
    def arguments(self, game: Game) -> tuple[object, ...]:
        return game.prize, game.pick

    def legal_doors(self, game: Game) -> list[Door]:
        return may_open(self.doors, game.prize, game.pick)

    def pictured(self, game: Game, chosen: Any) -> Exhibit:
        return exhibit(self.doors, game._replace(opened=chosen))

    def fault(self, case: Game, value: Any) -> Fault | None:
        if not is_door(self.doors, value):
            return Fault("wrong_answer", f"`{self.name}` returns something that is not a door.")
        if value == case.prize:
            hint = "The host knows where the prize is. That is what makes the opened door informative."
            return Fault("wrong_answer", f"`{self.name}` opens the prize's door.", hint)
        return Fault("wrong_answer", f"`{self.name}` opens the player's door.") if value == case.pick else None


def examine(program: Program, name: str, doors: Doors, budget: int | None, is_fair: bool) -> Verdict:
    games = [Game(seed, *situation) for seed, situation in enumerate(list(product(doors, doors)) * REPEATS)]
    examination = Examiner(program, HostTrial(name, doors, budget)).examine(games)
    if examination.findings or not is_fair:
        return examination.verdict()
    for pick in doors:
        opened = [
            door for game, door in zip(games, examination.outcomes, strict=True) if game.prize == game.pick == pick
        ]
        if (times := opened.count(rare := min(may_open(doors, pick, pick), key=opened.count))) < FEWEST:
            query, hint = call(name, pick, pick), "What could a player who knew this habit learn from the opened door?"
            evidence = Evidence(
                query=query,
                expected=f"door {rare!r} in about half of {REPEATS} games",
                actual=f"door {rare!r} in {times}",
                snippet=[f"print(sum({query} == {rare!r} for _ in range({REPEATS})))"],
            )
            fault = Fault("wrong_answer", f"`{name}` favours one door when it has a choice.", hint)
            return replace(examination, findings=(build_finding(program, name, fault, evidence),)).verdict()
    return examination.verdict()
