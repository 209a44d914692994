"""The program plays whole games against the grader, and must report exactly what happened in them."""

import math
import random
from typing import Any

from grader.checks.base import Verdict
from grader.checks.python._shared.examiner import Evidence, Trial, examine_interactively
from grader.checks.python._shared.further_cases import sizes_above_limits
from grader.checks.python._shared.notation import is_number, number, shown
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.monty_hall.games import Door, Doors, Game, dealt, exhibit, is_door
from grader.engines.python import Call
from grader.model.wording import counted

LENGTHS = (1, 2, 7, 110)
LARGEST_LIMIT = 2000
"""Each game takes two questions to the grader, so a higher limit on their number would be costly to show."""
RULES = [
    "`new_game()` gives a game with `doors`, a list. `game.pick(door)` returns the door that the host then opens, and "
    "`game.finish(door)` says whether the prize is behind your final door.",
    "Play exactly `games` games. In each, finish on the other closed door if `switch` is true, and else on your pick.",
    "Return the share of those games that you won, from 0 to 1 and not rounded.",
]


class Dealer:
    """Deals one call's games, and remembers how they went."""

    def __init__(self, doors: Doors, games: int, switch: bool) -> None:
        self.doors, self.games, self.switch = doors, games, switch
        self.begun: list[Game] = []
        self.finals: dict[int, Door] = {}
        self._rng = random.Random(f"{games} {switch}")

    @property
    def wins(self) -> int:
        return sum(self.begun[number].prize == final for number, final in self.finals.items())

    def answer(self, question: tuple[Any, ...]) -> tuple[str | None, object]:
        """Reply to the driver with `(error message, None)` or `(None, answer)`."""
        match question:
            case (*_, door) if not is_door(self.doors, door):
                return f"{shown(door, 40)} is not a door", None
            case ("pick", _) if len(self.begun) >= 2 * self.games + 10:
                return f"far more games were begun than the {self.games} asked for", None
            case ("pick", door):
                self.begun.append(dealt(self.doors, len(self.begun), door, self._rng))
                return None, (self.begun[-1].seed, self.begun[-1].opened)
            case ("finish", int(game), door) if 0 <= game < len(self.begun) and game not in self.finals:
                if door == self.begun[game].opened:
                    return f"door {door!r} is open", None
                self.finals[game] = door
                return None, door == self.begun[game].prize
        return "this game is over", None

    def off_strategy(self) -> list[int]:
        """The games in which the strategy was not the one asked for."""
        return [game for game, final in self.finals.items() if (final != self.begun[game].pick) != self.switch]


class SimulationTrial(Trial[Dealer]):
    def sent(self, case: Dealer) -> object:
        return case.games, case.switch

    def fault(self, case: Dealer, value: Any) -> Fault | None:
        if len(case.finals) != case.games:
            message = f"`{self.name}` plays {counted(len(case.finals), 'game')} when asked for {case.games}."
            return Fault("wrong_answer", message, "Each game comes from `new_game()`, and ends with `finish`.")
        if case.off_strategy():
            did = "stays when it should switch" if case.switch else "switches when it should stay"
            return Fault("wrong_answer", f"`{self.name}` {did}.")
        if not is_number(value) or not math.isclose(value, case.wins / case.games, abs_tol=1e-9):
            message = f"`{self.name}` returns something other than the share of its games that it won."
            return Fault("wrong_answer", message, "A simulation reports what happened, not what is expected to.")
        return None

    def evidence(self, case: Dealer, outcome: Any) -> Evidence:
        played = f"{number(case.wins / case.games)}, for {counted(case.wins, 'win')} in {counted(case.games, 'game')}"
        asked = f"{counted(case.games, 'game')}, played by {'switching' if case.switch else 'staying'}"
        off_strategy = case.off_strategy()[:1]
        return Evidence(
            query=f"{self.name}(new_game, {case.games}, {case.switch})",
            expected=played if len(case.finals) == case.games and not off_strategy else asked,
            actual=shown(outcome),
            exhibits=[exhibit(case.doors, case.begun[game], case.finals[game]) for game in off_strategy],
            snippet=[
                "",
                f"doors, prizes = {list(case.doors)}, {[game.prize for game in case.begun] or [case.doors[0]]}",
                "class Game:",
                "    doors = doors",
                "    def pick(self, door):",
                "        self.prize = prizes.pop(0) if prizes else doors[0]",
                "        return next(other for other in doors if other not in (door, self.prize))",
                "    def finish(self, door):",
                "        print('finished on', door, 'with the prize behind', self.prize)",
                "        return door == self.prize",
                f"print({self.name}(Game, {case.games}, {case.switch}))",
            ],
        )


def examine(program: Program, name: str, doors: Doors, budget: int | None) -> Verdict:
    trial = SimulationTrial(name, Call("monty_hall", name, doors), budget)
    dealers = [Dealer(doors, games, switch) for games in LENGTHS for switch in (True, False)]
    dealers += [Dealer(doors, games, True) for games in sizes_above_limits(program, LENGTHS[-1], LARGEST_LIMIT)]
    for count, dealer in enumerate(dealers, start=1):
        if finding := examine_interactively(program, trial, dealer, trial.sent(dealer), dealer.answer):
            return Verdict(0, count, (finding,))
    return Verdict(1, len(dealers))
