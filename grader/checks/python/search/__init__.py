"""`check: search`: a path through generated graphs, judged by the guarantee and not by the staff's tie-breaking."""

import sys
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from grader.checks._credit import CreditKey
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import MOST_CASES, sizes_above_limits
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.search import efficiency, generation, large_graphs
from grader.checks.python.search.task import Case, Guarantee, Interface, Task
from grader.checks.python.search.trial import SearchTrial
from grader.model.material import Material
from grader.oracles.graphs import Graph, Promise

PATHS = {"any": "any legal path", "shortest": "a path with the fewest actions", "cheapest": "a path of the least cost"}


class SearchPlan(ProblemPlan):
    cases: tuple[Case, ...]
    further: tuple[Case, ...]

    @field_validator("cases", "further")
    @classmethod
    def _with_one_object_for_each_name(cls, cases: tuple[Case, ...]) -> tuple[Case, ...]:
        """So that a program which compares states with `is` fares the same with a stored plan as with a new one."""
        return tuple(case._replace(graph=_interned(case.graph)) for case in cases)

    def outline(self) -> list[str]:
        sizes = [len(case.graph.moves) for case in self.cases]
        stuck = sum(case.best is None for case in self.cases)
        return [f"{len(sizes)} graphs of {min(sizes)} to {max(sizes)} states; {stuck} have no path"]


class Search(CreditKey, PythonProblem[SearchPlan]):
    """A search function, on generated graphs. Any legal path that keeps the guarantee is right."""

    plan_type = SearchPlan
    kinds = ("invalid_path", "not_optimal", "missing_answer", "inefficient", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    interface: Interface = Field(
        description="`berkeley`: the problem has `getStartState`, `isGoalState`, `getSuccessors` and "
        "`getCostOfActions`, and the result is a list of actions. `aima`: aima-python's `Problem` in, a `Node` out."
    )
    guarantee: Guarantee = Field(description="`any` path, a `shortest` one (fewest actions) or a `cheapest` one.")
    heuristic: Promise | None = Field(
        default=None,
        description="`consistent` or `admissible`: one of that kind is passed as the second argument, to be called "
        "as `heuristic(state, problem)` under `berkeley` and `h(node)` under `aima`.",
    )
    unsolvable: bool = Field(default=True, description="Some graphs have no path, and `None`, `False` or `[]` says so.")
    expansions: Literal["any", "necessary"] = Field(
        default="any",
        description="`necessary`: on a few large maps, which stay outside the sandbox, the function may expand no "
        "more states than there are with g + h at most the best cost. Every tie-breaking of breadth-first, "
        "uniform-cost and A* search meets that.",
    )
    cases: int = Field(default=0, ge=0, le=MOST_CASES, description="How many graphs to draw beyond the basic ones.")

    @model_validator(mode="after")
    def _bound_needs_an_order(self) -> Self:
        if self.expansions == "necessary" and self.guarantee == "any":
            raise ValueError("`expansions: necessary` needs `guarantee: shortest` or `cheapest`.")
        return self

    @property
    def task(self) -> Task:
        return Task(self.function, self.interface, self.guarantee, self.heuristic, self.unsolvable)

    def headline(self) -> str:
        return self.task.call_text()

    def rules(self, material: Material) -> list[str]:
        form = "as a list of actions" if self.interface == "berkeley" else "as the `Node` at its end"
        rules = [
            f"Return {PATHS[self.guarantee]} from the start to a goal, {form}. Break ties as you like.",
            "States and actions are strings, and different states may have actions of the same name. Graphs have "
            "cycles, parallel edges, costs that are zero or not whole, several goals, and a start that is a goal.",
        ]
        if self.unsolvable:
            rules.append("Where no goal can be reached, return `None`, `False` or `[]`.")
        if self.heuristic:
            use = "heuristic(state, problem)" if self.interface == "berkeley" else "h(node)"
            promise = "consistent" if self.heuristic == "consistent" else "admissible, but not always consistent"
            rules.append(f"Call the second argument as `{use}`. It is {promise}.")
        if self.expansions == "necessary":
            measure = "cost so far" if self.guarantee == "cheapest" else "number of actions so far"
            if self.heuristic:
                measure += " plus estimate"
            rules.append(
                f"Expand no more states than there are whose {measure} is "
                "at most that of the best path. Asking for a state's successors or actions expands it."
            )
            rules += ["Expanding more halves the score."] if self.credit == "cases" else []
        return [*rules, self.ending_rule(), *self.credit_rules("graphs")]

    def compile(self, bench: Bench) -> SearchPlan:
        return SearchPlan(cases=generation.cases(self.task), further=generation.further_cases(self.task, self.cases))

    def grade(self, plan: SearchPlan, bench: Bench) -> Verdict:
        program = bench.tool(Program)
        trial = SearchTrial(self.task, self.budget, program.mentions("getCostOfActions"))
        sizes = sizes_above_limits(program, large_graphs.COVERED, large_graphs.LARGEST)
        further: list[Case | large_graphs.LargeCase] = list(plan.further)
        further += (case for size in sizes for case in large_graphs.large_cases(self.task, size))
        verdict = Examiner(program, trial, self.credit).examine(plan.cases, further).verdict()
        if not verdict.credit or self.expansions == "any":
            return verdict
        return efficiency.examine(program, trial, verdict, self.credit)


def _interned(graph: Graph) -> Graph:
    one = sys.intern
    return Graph(
        one(graph.start),
        tuple(map(one, graph.goals)),
        {one(state): tuple((one(to), one(by), cost) for to, by, cost in moves) for state, moves in graph.moves.items()},
        {one(state): estimate for state, estimate in graph.estimates.items()},
    )


PROBLEM = Search
