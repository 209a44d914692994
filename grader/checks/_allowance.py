"""The time that a right but slow program may take in a check of correctness, and what is said when it runs out.

Seconds here are counted work (inferences, steps) divided by a fixed rate, so a busy machine gives the same verdict.
A problem whose author set `budget` does not draw on the allowance.
"""

from dataclasses import dataclass

from grader.checks.base import Bench
from grader.model.report import Note

SECONDS = 60
"""For one submission."""
LEAST_SECONDS = 10
"""For each problem, whatever the others took."""
THOROUGH_SECONDS = 10
"""Once a problem has taken this long, its costly cases are left out, provided that enough others were run."""

RULE = f"Speed costs no points, as long as your program needs no more than about {SECONDS} seconds in all."
TOO_SLOW_HINT = "It may well be right. Does it work out the same thing many times, or test later than it could?"


@dataclass
class Share:
    """One problem's part of the allowance."""

    seconds: float
    spent: float = 0

    @property
    def left(self) -> float:
        return max(0, self.seconds - self.spent)

    @property
    def spare(self) -> float:
        """What is left for cases that could be left out."""
        return max(0, min(self.seconds, THOROUGH_SECONDS) - self.spent)

    def spend(self, seconds: float) -> None:
        self.spent += seconds


class Allowance:
    """Get it with `bench.tool(Allowance)`, and take one `share()` for each problem."""

    def __init__(self, bench: Bench) -> None:
        self._shares: list[Share] = []

    def share(self) -> Share:
        # The costliest problem is not charged, so no single slow or endless problem changes another's verdict.
        charged = sum(sorted(share.spent for share in self._shares)[:-1])
        self._shares.append(Share(max(LEAST_SECONDS, SECONDS - charged)))
        return self._shares[-1]

    def close(self) -> None:
        """It holds nothing to release."""


def too_slow(work: int, unit: str, solutions_work: int | None = None) -> str:
    """The message of a `too_slow` finding, without its subject and its full stop. `unit` is a plural."""
    words = f"shows no sign of a loop, but had not finished after {work:,} {unit}"
    if solutions_work:
        return f"{words}, where the solution needs {solutions_work:,}"
    return words


def left_out(name: str, count: int, total: int, things: str, file: str | None = None) -> Note:
    """The note for cases that a slow program was not run on. `things` is a plural."""
    message = f"`{name}` is slow, so it was not run to the end on {count:,} of the {total:,} {things}."
    return Note(kind="cases_left_out", message=f"{message} This cost no points.", file=file)
