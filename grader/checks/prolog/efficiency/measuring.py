"""Measures inferences and stack for one run, and computes the cost allowed at each size."""

from dataclasses import dataclass, field

from grader.checks.prolog._shared.goals import GoalRecord, run_goal, with_error_line
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.efficiency.plan import DatabaseCases, Measure
from grader.engines.prolog import Session, items, string

CALIBRATING = 2
"""The smallest sizes, which only set a program's constant factor."""
LEAST_STACK = 1024
"""Below a few frames, a figure says more about when it was sampled than about the program."""


class CostRecord(GoalRecord, frozen=True):
    answer: str | None = None
    shown: str = ""
    items: int = 0
    stack: int = 0
    several: bool = False
    passed: bool = False


def counted(session: Session, term: str, database: str | None, budget: int, watch: str = "[]") -> CostRecord:
    goal = f"grader_costs:counted_run({term},{budget},{watch})"
    return with_error_line(session, goal, database, budget, run_goal(session, goal, database, CostRecord, budget)[-1])


def built_in_work(session: Session, term: str, database: str | None, inferences: int, most: int) -> int:
    """The items that built-in predicates go through in a run of so many inferences.

    Counting stops above `most`. It is apart from `counted`, since the meter takes inferences.
    """
    goal = f"grader_costs:metered_run({term},{inferences},{most})"
    return max(0, run_goal(session, goal, database, CostRecord, 10 * inferences + most)[-1].items)


def stack(session: Session, term: str, database: str | None, budget: int) -> CostRecord:
    """Apart from `counted`, since sampling the stack takes inferences."""
    run = run_goal(session, f"grader_costs:stack_run({term},{budget})", database, CostRecord, budget)[-1]
    return run.model_copy(update={"stack": max(run.stack, LEAST_STACK)})


def is_valid(reference: Reference, judge: str, answer: str, database: str | None) -> bool:
    goal = f"grader_scaling:valid_answer({judge},{string(answer)})"
    return run_goal(reference, goal, database, CostRecord, 10**7)[-1].passed


def is_same(reference: Reference, db_cases: DatabaseCases, expected: str, answer: str) -> bool:
    if not db_cases.closeness:
        return answer == expected
    answers = items(string(case.answer) for case in db_cases.cases if case.answer)
    goal = f"grader_scaling:same_answer({db_cases.closeness},{answers},{string(expected)},{string(answer)})"
    return run_goal(reference, goal, db_cases.database, CostRecord, 10**7)[-1].passed


@dataclass
class Growth:
    """One cost of a program, size by size, beside the solution's."""

    measure: Measure
    solution: list[int]
    tolerance: float
    own: list[int] = field(default_factory=list)
    built_in: list[int] = field(default_factory=list)
    """The part of each of `own` that is work inside built-in predicates."""
    stopped: bool = False
    """The last of `own` is only what the run had spent when it was stopped."""
    excess: int | None = None
    """The place of the first size at which it spent too much."""

    def allowance(self, place: int) -> int:
        factor = max(1, *(self.own[n] / self.solution[n] for n in range(CALIBRATING)))
        expected = factor * self.solution[place]
        # What the solution spends on setting up would make the factor look smaller than it is.
        if self.measure == "inferences" and (rise := self.solution[1] - self.solution[0]) > 0:
            slope = (self.own[1] - self.own[0]) / rise
            expected = max(expected, self.own[1] + slope * (self.solution[place] - self.solution[1]))
        return int(self.tolerance * expected)

    def add(self, cost: int, built_in: int = 0) -> None:
        place = len(self.own)
        self.built_in.append(built_in)
        self.own.append(min(max(cost, 1), 10**12))
        if self.excess is None and place >= CALIBRATING and (self.stopped or cost > self.allowance(place)):
            self.excess = place

    def stop_at(self, budget: int, built_in: int = 0) -> None:
        self.stopped = True
        self.add(budget, built_in)
