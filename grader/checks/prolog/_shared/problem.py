"""The base class of the checks that call a student's predicates directly: efficiency, plunit and sequence."""

from typing import Generic

from grader.checks.base import Bench, PlanT, Problem
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET, LEAST_BUDGET, Budgeter, budget_for
from grader.checks.prolog._shared.declaration import Declaration, declare
from grader.checks.prolog._shared.goals import GoalRecord, stop_or_error_finding
from grader.checks.prolog._shared.keys import PrologKeys
from grader.checks.prolog._shared.sessions import Reference
from grader.engines.prolog import atom
from grader.model.errors import AuthorError
from grader.model.material import Material


class PrologProblem(PrologKeys, Problem[PlanT], Generic[PlanT]):
    def budget_for(self, inferences: int, least: int = LEAST_BUDGET) -> int:
        return budget_for(inferences, self.budget, least)

    def budgeter(self, bench: Bench, cases: int) -> Budgeter:
        return Budgeter(bench, {None: cases}, self.budget)

    def shared_rules(self, material: Material, each: str) -> list[str]:
        rules = [f"{each} must end, and must not halt.", self.budget_rule(each), self.forbid_rule()]
        if len(databases := self.databases_in(material)) > 1:
            rules.append(f"All this is tried with each of {len(databases)} files of facts.")
        return [rule for rule in rules if rule]

    def subject(self, bench: Bench, name: str, arity: int, database: str | None) -> Declaration:
        """A predicate of the solution for which the author wrote no mode line."""
        arguments = ",".join(f"+A{place}:term" for place in range(arity))
        reference = bench.tool(Reference)
        signature = f"{atom(name)}({arguments})" if arity else atom(name)
        declared = declare(reference, bench.material, signature, database, forbid=self.forbid)
        reference.inspect(declared.indicator, database)
        return declared


def require_answer(record: GoalRecord, query: str, key: str) -> None:
    """Raises `AuthorError` if the solution itself went wrong."""
    if found := stop_or_error_finding(record, f"On `{query[:200]}` the solution", AUTHORS_BUDGET):
        raise AuthorError(found.message, key)
