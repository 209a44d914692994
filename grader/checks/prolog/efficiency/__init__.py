"""`check: efficiency`: how a query's cost grows with its input, beside the solution's."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, field_validator

from grader.checks._floats import Bounds
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET
from grader.checks.prolog._shared.goals import COMMON_KINDS, run_goal
from grader.checks.prolog._shared.problem import PrologProblem, require_answer
from grader.checks.prolog._shared.sessions import Reference, doubts
from grader.checks.prolog._shared.tolerance import closeness
from grader.checks.prolog.efficiency import measuring
from grader.checks.prolog.efficiency.grading import grade_efficiency
from grader.checks.prolog.efficiency.plan import Case, DatabaseCases, EfficiencyPlan, Measure
from grader.engines.prolog import items, string
from grader.model.errors import AuthorError
from grader.model.material import Material

LEAST_RUN_BUDGET = 5_000_000
BUILT_INS = "A built-in such as `length/2` or `msort/2` counts one inference for each item that it goes through."


class Efficiency(PrologProblem[EfficiencyPlan]):
    """A query's first answer at rising sizes. Its cost may not grow faster than the solution's."""

    plan_type = EfficiencyPlan
    kinds = ("inefficient", "wrong_answer", "missing_answer", *COMMON_KINDS)

    query: str = Field(description="The goal to measure: `flip(List, Flipped)`. Its variable `Size` is each size.")
    input: str | None = Field(
        default=None, description="A goal that makes the query's input from `Size`: `numlist(1, Size, List)`."
    )
    sizes: list[Annotated[int, Field(ge=1, le=1_000_000)]] = Field(
        default=[16, 64, 256, 1024],
        description="Three to eight rising sizes. The two smallest set the program's constant factor.",
    )
    measure: list[Measure] = Field(
        default=["inferences"],
        min_length=1,
        description="`inferences`, `stack` (frames and choice points at their peak), or both for half the points each.",
    )
    tolerance: float = Field(
        default=4,
        gt=1,
        description="How many times its constant factor a program may spend, beside the solution, at a larger size.",
    )
    valid: str | None = Field(
        default=None,
        description="A goal over the query's variables and `Size` that says whether an answer is right, for a query "
        "with several. Otherwise the answer must be the solution's.",
    )

    @field_validator("sizes")
    @classmethod
    def _rise(cls, sizes: list[int]) -> list[int]:
        if not measuring.CALIBRATING < len(sizes) <= 8 or sizes != sorted(set(sizes)):
            raise ValueError("write three to eight rising sizes, as in `[16, 64, 256, 1024]`.")
        return sizes

    @field_validator("measure", mode="before")
    @classmethod
    def _listed(cls, measure: object) -> object:
        return [measure] if isinstance(measure, str) else measure

    def headline(self) -> str:
        return self.query

    def rules(self, material: Material) -> list[str]:
        sizes = ", ".join(map(str, self.sizes))
        costs = " and ".join(dict.fromkeys(self.measure))
        return [
            f"It is run to its first answer at the sizes {sizes}, freshly loaded each time.",
            "That answer must be right, with no error.",
            f"Its use of {costs} must grow like the solution's. The two smallest sizes set your constant factor; at a "
            f"larger one you may use up to {self.tolerance:g} times that factor times what the solution uses.",
            *([BUILT_INS] if "inferences" in self.measure else []),
            *self.shared_rules(material, "Each run"),
        ]

    def compile(self, bench: Bench) -> EfficiencyPlan:
        per_database, warnings = [], []
        reference = bench.tool(Reference)
        keys = ",".join(string(text or "") for text in (self.query, self.input, self.valid))
        for database in self.databases_in(bench.material):
            reference.require_loaded(database)
            reply = reference.ask(f"grader_scaling:sized_queries({keys},{items(map(str, self.sizes))})", database)
            needs, *queries = (record for record in reply.dicts() if "doubt" not in record)
            subjects = tuple(self.subject(bench, name, arity, database) for name, arity in needs["needs"])
            cases = tuple(self._case(reference, query, database) for query in queries)
            per_database.append(
                DatabaseCases(
                    database=database, subjects=subjects, cases=cases, closeness=_closeness(reference, cases, database)
                )
            )
            warnings += [*doubts(reply), *subjects[0].doubts, *self._warnings(cases, queries[0]["outputs"])]
        return EfficiencyPlan(per_database=tuple(per_database), warnings=tuple(dict.fromkeys(warnings)))

    def grade(self, plan: EfficiencyPlan, bench: Bench) -> Verdict:
        budgeter = self.budgeter(bench, sum(len(db_cases.cases) for db_cases in plan.per_database))
        return grade_efficiency(plan, list(dict.fromkeys(self.measure)), self.tolerance, budgeter, bench)

    def _case(self, reference: Reference, query: dict[str, Any], database: str | None) -> Case:
        term, shown = query["term"], query["shown"]
        run = measuring.counted(reference, term, database, AUTHORS_BUDGET)
        require_answer(run, shown, "sizes" if run.stopped else "query")
        budget = self.budget_for(run.inferences, LEAST_RUN_BUDGET)
        if self.valid and run.answer and not measuring.is_valid(reference, query["judge"], run.answer, database):
            raise AuthorError(f"It rejects the solution's answer to `{shown[:200]}`: `{run.shown}`.", "valid")
        if not self.valid and run.answer:
            goal = f"grader_costs:other_answer({term},{100_000 + 20 * run.inferences})"
            if any(
                record.several for record in run_goal(reference, goal, database, measuring.CostRecord, budget, least=0)
            ):
                message = f"`{shown[:200]}` has several answers, and a right program may find any first. Add `valid`."
                raise AuthorError(message, "query")
        costs: dict[Measure, int] = {"inferences": run.inferences}
        if "inferences" in self.measure:
            costs["inferences"] += measuring.built_in_work(reference, term, database, run.inferences, AUTHORS_BUDGET)
        if "stack" in self.measure:
            sampled = measuring.stack(reference, term, database, budget)
            require_answer(sampled, shown, "measure")
            costs["stack"] = sampled.stack
        return Case(
            size=query["size"],
            term=term,
            shown=shown,
            judge=query["judge"] if self.valid else None,
            answer=run.answer,
            expected=run.shown,
            costs=costs,
            budget=budget,
        )

    def _warnings(self, cases: tuple[Case, ...], outputs: int) -> Iterator[str]:
        first, last = cases[0], cases[-1]
        if "inferences" in self.measure and last.costs["inferences"] == first.costs["inferences"]:
            yield (
                "The solution takes the same inferences at every size, so a program whose cost grows at all may lose "
                "the points."
            )
        answered = {case.answer is not None for case in cases}
        if answered == {False}:
            yield "The query fails at every size, so a predicate that always fails gets the points."
        elif answered == {True} and not outputs:
            yield "The query binds nothing, so a predicate that always succeeds gets the points."


def _closeness(reference: Reference, cases: tuple[Case, ...], database: str | None) -> str | None:
    def solve_again() -> Iterator[str]:
        return (measuring.counted(reference, case.term, database, case.budget).answer or "" for case in cases)

    return closeness(reference, database, Bounds(), (case.answer or "" for case in cases), solve_again)


PROBLEM = Efficiency
