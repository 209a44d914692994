"""`check: search`: a path through generated graphs, judged by the guarantee and not by the staff's tie-breaking."""

import sys
from typing import Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from grader.checks._credit import CreditKey
from grader.checks.base import Bench, ProblemPlan, Verdict
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import MOST_CASES, sizes_above_limits
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.search import efficiency, generation, large_graphs
from grader.checks.python.search.examples import Example
from grader.checks.python.search.grids import COMPASS, Directions
from grader.checks.python.search.interfaces import INTERFACES, RARELY_USED, InterfaceName, ResultForm
from grader.checks.python.search.rules import rules_of
from grader.checks.python.search.shape import Feature, Shape
from grader.checks.python.search.task import Case, Guarantee, Task
from grader.checks.python.search.trial import SearchTrial
from grader.model.errors import AuthorError, GraderFault
from grader.model.material import Material
from grader.model.wording import as_code, listed
from grader.oracles.graphs import Graph, Promise

NO_NETWORKX = "`interface: networkx` needs the package networkx in one of the folders of GRADER_PACKAGES."
Symbol = bool | int | str


class SearchPlan(ProblemPlan):
    cases: tuple[Case, ...]
    further: tuple[Case, ...]

    @field_validator("cases", "further")
    @classmethod
    def _with_one_object_for_each_name(cls, cases: tuple[Case, ...]) -> tuple[Case, ...]:
        """So that a program which compares states with `is` fares the same with a stored plan as with a new one."""
        return tuple(case._replace(graph=_interned(case.graph)) for case in cases)

    def case_count(self) -> int:
        return len(self.cases) + len(self.further)

    def outline(self) -> list[str]:
        sizes = [len(case.graph.moves) for case in self.cases]
        stuck = sum(case.best is None for case in self.cases)
        return [f"{len(sizes)} graphs of {min(sizes)} to {max(sizes)} states; {stuck} have no path"]


class Search(CreditKey, PythonProblem[SearchPlan]):
    """A search function, on generated graphs. Any legal path that keeps the guarantee is right."""

    plan_type = SearchPlan
    kinds = ("invalid_path", "not_optimal", "missing_answer", "wrong_answer", "inefficient", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    interface: InterfaceName | None = Field(
        default=None,
        description="`berkeley`: the problem has `getStartState`, `isGoalState`, `getSuccessors` and "
        "`getCostOfActions`. `aima`: aima-python's `Problem`. `adjacency`, `networkx` and `grid`: the call is "
        "`f(graph, start, goal)`. Only an `adapter` needs none.",
    )
    guarantee: Guarantee = Field(description="`any` path, a `shortest` one (fewest actions) or a `cheapest` one.")
    heuristic: Promise | None = Field(
        default=None,
        description="`consistent` or `admissible`: one of that kind is passed as the last argument, to be called "
        "as `heuristic(state, problem)` under `berkeley`, `h(node)` under `aima`, or else `heuristic(node, goal)`.",
    )
    unsolvable: bool = Field(default=True, description="Some graphs have no path, and `None`, `False` or `[]` says so.")
    expansions: Literal["any", "necessary"] = Field(
        default="any",
        description="`necessary`: on a few large maps, which stay outside the sandbox, the function may expand no "
        "more states than there are with g + h at most the best cost. Every tie-breaking of breadth-first, "
        "uniform-cost and A* search meets that.",
    )
    cases: int = Field(default=0, ge=0, le=MOST_CASES, description="How many graphs to draw beyond the basic ones.")
    examples: tuple[Example, ...] = Field(default=(), description="Graphs of your own.")
    result: ResultForm | None = Field(
        default=None,
        description="The path as a list of `actions` (the default of `berkeley`), of `nodes` from the start to the "
        "goal (that of the others), or of `pairs`; or as the `last_node` of a search tree (that of `aima`).",
    )
    undirected: bool = Field(default=False, description="Every edge leads both ways, at the same cost.")
    positions: bool = Field(
        default=False,
        description="With `networkx` or an `adapter`: each state has a point in the plane, and no edge is cheaper "
        "than the straight line, so a program can make its own estimates.",
    )
    without: tuple[Feature, ...] = Field(
        default=(),
        description="What your handout rules out: `start_at_goal`, `several_goals`, `parallel_edges`, `loops` (from a "
        "state to itself), `zero_costs`, `fractions`, `costs` other than 1, or `long_names` of several letters.",
    )
    neighbors: Literal["dict", "pairs", "list", "set"] | None = Field(
        default=None,
        description="With `adjacency`, a node's neighbours are a `dict` of costs (the default under `cheapest`), a "
        "list of `pairs` of node and cost, or without costs a `list` (the default otherwise) or a `set`.",
    )
    cells: tuple[Symbol, Symbol] = Field(default=(0, 1), description="With `grid`, a free cell and a wall.")
    directions: Directions = Field(default=COMPASS, description="With `grid`, the actions up, down, left and right.")

    @field_validator("neighbors", "cells", "directions")
    @classmethod
    def _suits_the_interface(cls, value: object, info: ValidationInfo) -> object:
        needed = "adjacency" if info.field_name == "neighbors" else "grid"
        if info.data.get("interface", needed) != needed:
            raise ValueError(f"`{info.field_name}` is for `interface: {needed}`.")
        return value

    @model_validator(mode="after")
    def _keys_agree(self) -> Self:
        style = INTERFACES[self.interface]
        if self.interface is None and self.adapter is None:
            names = as_code(name for name in INTERFACES if name)
            raise ValueError(f"it needs an `interface`, which is {listed(names, 'or')}, or an `adapter`.")
        if self.result in ("actions", "last_node") and not style.has_actions:
            raise ValueError(f"the edges of `{self.interface}` have no actions. Use `result: nodes` or `pairs`.")
        if self.neighbors in ("list", "set") and self.guarantee == "cheapest":
            raise ValueError(f"`neighbors: {self.neighbors}` has no costs. Use `dict` or `pairs`.")
        if self.positions and (self.interface not in ("networkx", None) or "costs" in self.without):
            raise ValueError("`positions` needs costs, and `interface: networkx` or an `adapter` without an interface.")
        if len(set(self.cells)) < 2 or len(set(self.directions)) < 4:
            raise ValueError("the `cells` must differ from each other, and so must the `directions`.")
        return self

    @model_validator(mode="after")
    def _expansions_can_be_counted(self) -> Self:
        if self.expansions == "necessary" and self.guarantee == "any":
            raise ValueError("`expansions: necessary` needs `guarantee: shortest` or `cheapest`.")
        if self.expansions == "necessary" and "long_names" in self.without:
            raise ValueError("the maps of `expansions: necessary` have more states than there are letters.")
        if self.expansions == "necessary" and (INTERFACES[self.interface].is_explicit or self.positions):
            raise ValueError(
                "`expansions: necessary` cannot be counted where the function gets the whole graph. Write an "
                "`adapter` that reads `problem.moves[state]` when it is asked, and set no `interface` or `positions`."
            )
        return self

    @property
    def task(self) -> Task:
        result = self.result or INTERFACES[self.interface].result
        options: dict[str | None, dict[str, object]] = {
            "adjacency": {"neighbors": self._neighbors()},
            "networkx": {"undirected": self.undirected},
            "grid": {"cells": self.cells},
        }
        return Task(
            *(self.function, self.interface, self.guarantee, self.heuristic, self.unsolvable, result, self._shape()),
            options=tuple(options.get(self.interface, {}).items()),
            directions=self.directions,
        )

    def _neighbors(self) -> str:
        return self.neighbors or ("dict" if self.guarantee == "cheapest" else "list")

    def _shape(self) -> Shape:
        without = set(self.without)
        if self.interface == "grid":  # mazes have their shape already
            return Shape(frozenset(without & {"start_at_goal"}))
        if self.interface not in ("berkeley", "aima"):
            without |= {"several_goals", "parallel_edges"}
        if self.undirected:
            without |= {"parallel_edges", "loops"}
        if self.interface == "adjacency" and self._neighbors() in ("list", "set"):
            without.add("costs")
        return Shape(frozenset(without), self.undirected, self.positions)

    def headline(self) -> str:
        return self.task.call_text()

    def rules(self, material: Material) -> list[str]:
        rules = rules_of(self.task, is_adapted=self.adapter is not None)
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
        if self._lacks_networkx(bench):
            raise AuthorError(NO_NETWORKX, "interface")
        task = self.task
        cases = (*generation.cases(task), *(each.case(task) for each in self.examples))
        return SearchPlan(cases=cases, further=generation.further_cases(task, self.cases, bench.seed))

    def grade(self, plan: SearchPlan, bench: Bench) -> Verdict:
        if self._lacks_networkx(bench):
            raise GraderFault(NO_NETWORKX)
        program = bench.tool(Program)
        trial = SearchTrial(self.task, self.budget, tuple(name for name in RARELY_USED if not program.mentions(name)))
        sizes = sizes_above_limits(program, large_graphs.COVERED, large_graphs.LARGEST)
        further: list[Case | large_graphs.LargeCase] = list(plan.further)
        further += (case for size in sizes for case in large_graphs.large_cases(self.task, size))
        verdict = Examiner(program, trial, self.credit).examine(plan.cases, further).verdict()
        if not verdict.credit or self.expansions == "any":
            return verdict
        return efficiency.examine(program, trial, verdict, self.credit)

    def _lacks_networkx(self, bench: Bench) -> bool:
        if self.interface != "networkx":
            return False
        session = bench.tool(Program).session
        return not session.broken and "networkx" not in session.packages


def _interned(graph: Graph) -> Graph:
    one = sys.intern
    return Graph(
        one(graph.start),
        tuple(map(one, graph.goals)),
        {one(state): tuple((one(to), one(by), cost) for to, by, cost in moves) for state, moves in graph.moves.items()},
        {one(state): estimate for state, estimate in graph.estimates.items()},
        {one(state): position for state, position in graph.positions.items()},
    )


PROBLEM = Search
