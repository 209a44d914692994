"""Further cases: those beyond a check's basic ones, which catch rare slips and built-in limits.

A slow program need not get through them, so they never cost a right program points.
"""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from grader.checks.python._shared.program import Program
from grader.engines.python import Call, Failure, Session

MOST_CASES = 100_000
FurtherCases = Annotated[
    int | None,
    Field(
        ge=0,
        le=MOST_CASES,
        description="How many cases to draw beyond the basic ones. By default, as many as fit a small allowance.",
    ),
]
"""The type of the key: `cases: FurtherCases = None`."""

CASE_COST = 100
"""The overhead of one case: import, sending and judging. Costs are in executed lines of Python."""
TRACED_STEPS = 200_000
TOO_COSTLY = 1_000_000
NOT_A_LIMIT = re.compile(
    r"""#.*|(?s:"{3}.*?"{3}|'{3}.*?'{3})|"[^"\n]*"|'[^'\n]*'"""
    r"|(?:setrecursionlimit|seed|lru_cache)\([^()\n]*\)|^if __name__.*(?:\n(?:[ \t].*|\r?$))*",
    re.MULTILINE,
)
"""Comments, strings, settings of libraries, and the code that tries a program out."""
NUMBER = re.compile(r"(?<![\w.])(\d[\d_]{0,8})(?: ?(\*\*|<<|\*|e) ?(\d{1,4}))?(?![\w.])")
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "": lambda number, _: number,
    "*": lambda number, factor: number * factor,
    "**": lambda number, power: int(number ** min(power, 64)),
    "<<": lambda number, places: number << min(places, 64),
    "e": lambda number, zeros: number * int(10 ** min(zeros, 64)),
}
LIMIT_HINT = "It gets smaller cases right. Is there a limit in it that a larger one can reach?"


class Trace(NamedTuple):
    """One traced run of the solution: its cost, the branches that it took, and its result."""

    cost: int
    paths: Sequence[int]
    outcome: Any


def traces(session: Session, call: Call, sent: Sequence[object]) -> list[Trace]:
    """Trace the solution, which the session must hold. The list may end early, but has at least one item."""
    outcomes = session.run(Call("traced", call.name, (call.driver, call.settings)), sent, TRACED_STEPS)
    return [_trace(outcome) for outcome in outcomes]


def _trace(outcome: Any) -> Trace:
    if type(outcome) is tuple:
        lines, paths, result = outcome
        return Trace(CASE_COST + lines, paths, result)
    is_failure = isinstance(outcome, Failure) and not outcome.is_endless
    return Trace(CASE_COST if is_failure else TOO_COSTLY, (), outcome)


def numbers_in(text: str) -> set[int]:
    """The whole numbers that a program writes out, as `5000`, `10_000`, `10 ** 4` or `1e4`."""
    written = NUMBER.findall(NOT_A_LIMIT.sub("", text))
    return {OPERATIONS[sign](int(first.replace("_", "")), int(second or 0)) for first, sign, second in written}


def sizes_above_limits(program: Program, covered: int, largest: int) -> list[int]:
    """Rising sizes that exceed the program's numbers from `covered` to `largest`, any of which may be a limit.

    So only a program that may have a high limit pays for a case that is large enough to show it.
    """
    written = {number for path in program.own for number in numbers_in(program.session.texts.get(path, ""))}
    by_digits = {len(str(number)): number for number in sorted(written) if covered <= number <= largest}
    return [number + number // 10 for number in by_digits.values()]
