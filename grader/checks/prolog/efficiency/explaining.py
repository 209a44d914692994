"""Builds the `inefficient` finding: a table of costs, and the clause where profiling finds most of them."""

from collections import Counter
from itertools import zip_longest

from grader.checks.base import Bench
from grader.checks.prolog._shared.goals import GoalRecord, run_goal
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.efficiency.measuring import CALIBRATING, Growth
from grader.checks.prolog.efficiency.plan import UNITS, Case, DatabaseCases
from grader.model.report import Exhibit, Finding, Picture
from grader.model.wording import text_table

PROFILED = 300_000
"""Inferences that are enough to see where a run spends them."""
SAMPLES = 100


class Sample(GoalRecord, frozen=True):
    callee: str | None = None
    count: int = 0
    choices: bool = False


def inefficient(growth: Growth, db_cases: DatabaseCases, file: str, bench: Bench) -> Finding:
    assert growth.excess is not None
    base, last = CALIBRATING - 1, len(growth.own) - 1
    if growth.stopped and growth.excess < last:
        last -= 1
    case = db_cases.cases[last]
    cut_short = growth.stopped and last == len(growth.own) - 1
    own, theirs = (_times(costs[last] / costs[base]) for costs in (growth.own, growth.solution))
    uses = "takes too many inferences" if growth.measure == "inferences" else "needs too much stack"
    unit, more = UNITS[growth.measure], "more than " if cut_short else ""
    plain = Finding(
        kind="inefficient",
        message=f"`{db_cases.subjects[-1].shown}` {uses} as its input grows. "
        f"From size {db_cases.cases[base].size:,} to {case.size:,} "
        f"its cost is multiplied by {more}{own}, and the solution's by {theirs}.",
        query=case.shown,
        database=db_cases.database,
        expected=f"at most {min(growth.allowance(last), _ceiling(growth, case)):,} {unit}",
        actual=f"{more}{growth.own[last]:,} {unit}",
        file=file,
        exhibits=(_table(growth, db_cases),),
    )
    if not bench.explain:
        return plain
    if 2 * growth.built_in[last] > growth.own[last]:
        return plain.model_copy(update=_heaviest(bench.tool(Program), case, db_cases.database, growth, last))
    locate = _busiest if growth.measure == "inferences" else _deepest
    return plain.model_copy(update=locate(bench.tool(Program), case, db_cases.database, growth.own[last]))


def _ceiling(growth: Growth, case: Case) -> float:
    return case.budget if growth.measure == "inferences" else float("inf")


def _times(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.2g}"


def _table(growth: Growth, db_cases: DatabaseCases) -> Exhibit:
    sizes = [case.size for case in db_cases.cases]
    own = [f"{cost:,}" for cost in growth.own]
    if growth.stopped:
        own[-1] = f"over {own[-1]}"
    rows = [("size", "yours", "solution")]
    rows += zip_longest(map("{:,}".format, sizes), own, map("{:,}".format, growth.solution), fillvalue="not run")
    unit = UNITS[growth.measure]
    data = {"unit": unit, "sizes": sizes, "yours": growth.own, "solution": growth.solution, "stopped": growth.stopped}
    return Exhibit(
        title=f"{unit.capitalize()} at each size",
        text=text_table(rows, align=str.rjust),
        picture=Picture(shape="growth", data=data),
    )


def _busiest(program: Program, case: Case, database: str | None, cost: int) -> dict[str, object]:
    budget = min(cost, PROFILED)
    goal = f"grader_costs:busiest({case.term},{budget},{max(32, budget // SAMPLES)})"
    samples = [record for record in run_goal(program, goal, database, Sample, budget) if record.lines]
    if not samples:
        return {}
    [((file, line), _)] = Counter((record.file, record.line) for record in samples).most_common(1)
    [(callee, share)] = Counter(s.callee for s in samples if (s.file, s.line) == (file, line)).most_common(1)
    if callee and 2 * share > len(samples):
        hint = f"Most of the inferences go to `{callee[:80]}`, called from this clause. What does one such call cost, "
        hint += "and how many are there?"
    else:
        hint = "This clause does more of the work than any other. Is the same work done again and again, or done on "
        hint += "candidates that an earlier test could have ruled out?"
    return {"file": file, "lines": (line,), "hint": hint}


def _heaviest(program: Program, case: Case, database: str | None, growth: Growth, place: int) -> dict[str, object]:
    budget = max(1, growth.own[place] - growth.built_in[place])
    goal = f"grader_costs:heaviest({case.term},{budget},{max(1, growth.built_in[place] // SAMPLES)})"
    samples = [
        record for record in run_goal(program, goal, database, Sample, 10 * budget) if record.lines and record.callee
    ]
    if not samples:
        return {}
    [((file, line, callee), _)] = Counter((s.file, s.line, s.callee or "") for s in samples).most_common(1)
    hint = f"Most of the work is done inside `{callee[:80]}`, called from this clause. Each item that it goes through "
    hint += "counts as an inference. How many does one such call go through, and how many calls are there?"
    return {"file": file, "lines": (line,), "hint": hint}


def _deepest(program: Program, case: Case, database: str | None, cost: int) -> dict[str, object]:
    goal = f"grader_costs:deepest({case.term},{case.budget},{cost // 2})"
    samples = [record for record in run_goal(program, goal, database, Sample, case.budget) if record.lines]
    if not samples:
        return {}
    # A choice point keeps its frame too, so with about as many of each it is the cause.
    most = max(samples, key=lambda record: record.count * (2 if record.choices else 1))
    if most.choices:
        hint = "Each call of this clause leaves a choice point, so Prolog has to keep its frame. Can Prolog tell from "
        hint += "the first argument that no other clause applies?"
    else:
        hint = "Each call of this clause waits for the next one to return. What is left to do after the recursive call?"
    return {"file": most.file, "lines": (most.line,), "hint": hint}
