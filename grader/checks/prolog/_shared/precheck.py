"""What the checks that call a student's predicates directly have in common."""

from collections.abc import Iterable, Sequence
from typing import Generic

from grader.checks.base import Bench, PlanT, Problem
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET, LEAST_BUDGET, Patience, budget_for
from grader.checks.prolog._shared.declaration import Declaration, declare
from grader.checks.prolog._shared.goals import Said, trouble
from grader.checks.prolog._shared.messages import forbidden
from grader.checks.prolog._shared.not_defined import not_defined, not_loaded
from grader.checks.prolog._shared.problem import PrologKeys
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.engines.prolog import atom, items
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding


class CallingProblem(PrologKeys, Problem[PlanT], Generic[PlanT]):
    def budget_for(self, inferences: int, least: int = LEAST_BUDGET) -> int:
        return budget_for(inferences, self.budget, least)

    def patience(self, bench: Bench, cases: int) -> Patience:
        return Patience(bench, {None: cases}, self.budget)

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


class Entry:
    """What can be told of a program's predicates before they are called."""

    def __init__(self, bench: Bench, subjects: Iterable[Declaration], database: str | None) -> None:
        self.barred: Finding | None = None
        """A fault that costs the whole problem."""
        self.missing: dict[str, Finding] = {}
        """By the predicate's indicator."""
        self.file = bench.material.submit[0]
        self._watched: Sequence[str] = ()
        program = bench.tool(Program)
        if program.load(database).stopped:
            self.barred = not_loaded(program, database)
        for subject in () if self.barred else subjects:
            inspection = program.inspect(subject.indicator, database, subject.mentions, subject.forbid)
            if not inspection:
                self.barred = not_loaded(program, database)
            elif not inspection.defined:
                self.missing[subject.indicator] = not_defined(program, subject, database)
            else:
                self.file = next((file for file, _ in inspection.place), self.file)
                self._watched = subject.forbid if inspection.opaque else self._watched
                for use in inspection.forbidden[:1]:
                    self.barred = self.barred or forbidden(f"`{subject.shown}`", use)

    @property
    def faults(self) -> tuple[Finding, ...]:
        return (self.barred,) if self.barred else tuple(self.missing.values())

    @property
    def watch(self) -> str:
        """The forbidden predicates that only running can reveal, as a Prolog list."""
        return items(self._watched)


def require_answer(said: Said, query: str, key: str) -> None:
    """Raises `AuthorError` if the solution itself went wrong."""
    if found := trouble(said, f"On `{query[:200]}` the solution", AUTHORS_BUDGET):
        raise AuthorError(found.message, key)
