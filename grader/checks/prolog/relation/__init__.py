"""`check: relation`: a predicate against the solution's, on queries made from its mode line."""

from functools import partial
from typing import ClassVar, Self

from grader.checks._parts import HasParts
from grader.checks.base import Bench, Problem, Verdict
from grader.checks.prolog.relation.answer_comparison import KINDS
from grader.checks.prolog.relation.compiling import compile_relation
from grader.checks.prolog.relation.grading import grade_relation
from grader.checks.prolog.relation.keys import REQUIRED, Keys
from grader.checks.prolog.relation.parts import every_case, keys_of_part, members, plan_of_part
from grader.checks.prolog.relation.plan import RelationPlan
from grader.model.material import Material


class Relation(Keys, HasParts, Problem[RelationPlan]):
    """A predicate, compared with the solution's on queries made from its mode line."""

    plan_type = RelationPlan
    kinds: ClassVar[tuple[str, ...]] = (*KINDS, "not_defined", *REQUIRED)

    def headline(self) -> str:
        return self.signature

    def rules(self, material: Material) -> list[str]:
        return [*self.rules_in(material), *self.parts_rules(self.points, "queries")]

    def compile(self, bench: Bench) -> RelationPlan:
        plan = compile_relation(self, bench)
        if not self.parts:
            return plan
        return self.with_part_cases(plan, len(list(every_case(plan))), partial(members, self, plan, bench))

    def grade(self, plan: RelationPlan, bench: Bench) -> Verdict:
        return grade_relation(self, plan, bench)

    def part(self, name: str, plan: RelationPlan, bench: Bench) -> tuple[Self, RelationPlan]:
        problem = self.model_copy(update=keys_of_part(self, self.parts[name]))
        return problem, plan_of_part(problem, plan, name, bench)

    def is_halved(self, verdict: Verdict) -> bool:
        return any(finding.kind in self.require for finding in verdict.findings)


PROBLEM = Relation
