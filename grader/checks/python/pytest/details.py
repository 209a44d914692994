"""What a failed test put to the program, and what it printed."""

from dataclasses import dataclass
from typing import Any

from grader.checks.python._shared.program import Program
from grader.checks.python.pytest.plan import Run
from grader.engines.python import Budget, Call, Failure, Measured
from grader.engines.python.outcomes import printable
from grader.model.report import Exhibit
from grader.model.wording import shortened

WORK = 30_000_000
"""For running all of a problem's failed tests again."""
LEAST_WORK, SLOWDOWN = 3_000_000, 10
"""A test runs slower while its calls are watched."""
MOST_LINES, LONGEST_LINE = 20, 600


@dataclass(frozen=True)
class Details:
    last_call: str | None = None
    exhibits: tuple[Exhibit, ...] = ()


def details_of(program: Program, files: dict[str, bytes], failed: dict[Run, Measured]) -> dict[str | None, Details]:
    """By test. Those that do not end, or that are too dear to run again, have none."""
    left, affordable = WORK, {}
    for run, result in failed.items():
        is_endless = isinstance(result.outcome, Failure) and result.outcome.is_endless
        if program.explain and not is_endless and result.work <= left:
            left -= result.work
            affordable[run] = result.work
    budget = Budget.of_work(min(WORK, LEAST_WORK + SLOWDOWN * max(affordable.values(), default=0)))
    runs = list(affordable)
    call = Call("failed_test", None, (files, program.own))
    results = program.session.measure(call, runs, budget, "forked") if runs else []
    return {run[0]: _read(result.outcome) for run, result in zip(runs, results, strict=False)}


def _read(outcome: Any) -> Details:
    """The reply comes from the student's sandbox, and may have any shape."""
    match outcome:
        case (list(parameters), list(calls), str(printed)):
            calls = _last_lines(calls)
            texts = {
                "The test's parameters": _last_lines(parameters),
                "The test's last calls of your code": calls,
                "What the test printed": _last_lines(printed.rstrip().splitlines()),
            }
            exhibits = (Exhibit(title=title, text="\n".join(lines)) for title, lines in texts.items() if lines)
            return Details(calls[-1] if calls else None, tuple(exhibits))
    return Details()


def _last_lines(lines: list[Any]) -> list[str]:
    last = [line.replace("\n", " ") for line in lines[-MOST_LINES:] if isinstance(line, str)]
    last = [shortened(printable(line), LONGEST_LINE) for line in last]
    return ["…", *last] if len(lines) > MOST_LINES else last
