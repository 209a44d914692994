"""`check: relation`: a predicate against the solution's, on queries made from its mode line."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Self

from grader.checks._parts import HasParts
from grader.checks.base import Bench, Problem, Verdict
from grader.checks.prolog._locating.case_set import CaseSet
from grader.checks.prolog.relation.accepting_keys import accepting_key
from grader.checks.prolog.relation.answer_comparison import KINDS
from grader.checks.prolog.relation.case_set import queries_of
from grader.checks.prolog.relation.keys import REQUIRED, Keys
from grader.checks.prolog.relation.own_facts import compile_with_own_facts, grade_with_own_facts
from grader.checks.prolog.relation.parts import every_case, keys_of_part, members, plan_of_part
from grader.checks.prolog.relation.plan import RelationPlan
from grader.model.material import Material
from grader.model.report import Finding


class Relation(Keys, HasParts, Problem[RelationPlan]):
    """A predicate, compared with the solution's on queries made from its mode line."""

    plan_type = RelationPlan
    kinds: ClassVar[tuple[str, ...]] = (*KINDS, "not_defined", *REQUIRED)

    def headline(self) -> str:
        return self.signature

    def rules(self, material: Material) -> list[str]:
        return [*self.rules_in(material), *self.parts_rules(self.points, "queries")]

    def compile(self, bench: Bench) -> RelationPlan:
        plan = compile_with_own_facts(self, bench)
        if not self.parts:
            return plan
        return self.with_part_cases(plan, len(list(every_case(plan))), partial(members, self, plan, bench))

    def grade(self, plan: RelationPlan, bench: Bench) -> Verdict:
        return grade_with_own_facts(self, plan, bench)

    def subjects(self, plan: RelationPlan) -> set[str]:
        return {db_cases.declaration.indicator for db_cases in plan.per_database}

    def case_set(self, plan: RelationPlan, bench: Bench, database: str | None) -> CaseSet | None:
        return queries_of(self, plan, bench, database)

    def accepting_key(self, findings: Sequence[Finding]) -> str | None:
        return accepting_key(self, findings)

    def part(self, name: str, plan: RelationPlan, bench: Bench) -> tuple[Self, RelationPlan]:
        problem = self.model_copy(update=keys_of_part(self, self.parts[name]))
        return problem, plan_of_part(problem, plan, name, bench)

    def is_halved(self, verdict: Verdict) -> bool:
        return any(finding.kind in self.require for finding in verdict.findings)


PROBLEM = Relation
