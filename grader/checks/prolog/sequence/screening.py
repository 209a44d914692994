"""Runs all the sequences in one fork, to find the few that are worth a fork of their own."""

from typing import NamedTuple

from grader.checks.base import Bench
from grader.checks.prolog._shared.keys import Duplicates
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog.sequence.plan import DatabaseCases, Step, Steps
from grader.engines.prolog import items
from grader.engines.prolog.outcomes import FIELD

BUDGET = 100_000
"""Inferences for a whole sequence, with our own among them."""
ALWAYS_FRESH = 8
"""The shortest sequences are run on a program that was just loaded, since an undone one is not quite the same."""


class Screened(NamedTuple):
    passed_scripts: set[int]
    """By their places."""
    passed_drawn: int
    suspects: list[Steps]
    """The other drawn sequences, the most telling first."""


def solutions_records(db_cases: DatabaseCases, duplicates: Duplicates, bench: Bench) -> tuple[str | None, ...]:
    return tuple(_records(bench.tool(Reference), db_cases, duplicates, "[]"))


def screen(db_cases: DatabaseCases, duplicates: Duplicates, bench: Bench, watch: str) -> Screened:
    own = _records(bench.tool(Program), db_cases, duplicates, watch) if db_cases.records else []
    if not own:
        return Screened(set(), 0, list(reversed(db_cases.drawn)))
    basic = len(db_cases.scripts)
    same = [expected is not None and record == expected for record, expected in zip(own, db_cases.records, strict=True)]
    drawn = zip(db_cases.drawn, same[basic:], db_cases.records[basic:], strict=True)
    suspects = [steps for steps, passed, expected in drawn if expected and not passed]
    return Screened({place for place in range(ALWAYS_FRESH, basic) if same[place]}, sum(same[basic:]), suspects)


def _records(
    session: Program | Reference, db_cases: DatabaseCases, duplicates: Duplicates, watch: str
) -> list[str | None]:
    """For each sequence a text with all its answers, or None where it raised an error or was not finished.

    Empty if the state that the program keeps cannot be undone without a fork.
    """
    for call in db_cases.calls:
        inspection = session.inspect(call.declaration.indicator, db_cases.database, call.declaration.mentions)
        if not inspection or inspection.isolation == "fork" or inspection.tabled:
            return []
    sequences = [*(script.steps for script in db_cases.scripts), *db_cases.drawn]
    places: dict[Step, str] = {}
    listed = items(items(places.setdefault(step, str(len(places) + 1)) for step in steps) for steps in sequences)
    terms = items(db_cases.calls[step.call].term(step.arguments) for step in places)
    goal = f"grader_steps:run_sequences({terms},{listed},{duplicates},{min(db_cases.budget, BUDGET)},{watch})"
    found = session.call(goal, db_cases.database, cpu_seconds=2 + len(sequences) / 100).records[: len(sequences)]
    finished = [record if record.endswith(f"{FIELD}.end") else None for record in found]
    return [*finished, *[None] * (len(sequences) - len(found))]
