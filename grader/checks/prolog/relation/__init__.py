"""`check: relation`: a predicate against the solution's, on queries made from its mode line."""

from typing import ClassVar

from grader.checks.base import Bench, Problem, Verdict
from grader.checks.prolog.relation.answer_comparison import KINDS
from grader.checks.prolog.relation.compiling import compile_relation
from grader.checks.prolog.relation.grading import grade_relation
from grader.checks.prolog.relation.keys import REQUIRED, Keys
from grader.checks.prolog.relation.plan import RelationPlan
from grader.model.material import Material


class Relation(Keys, Problem[RelationPlan]):
    """A predicate, compared with the solution's on queries made from its mode line."""

    plan_type = RelationPlan
    kinds: ClassVar[tuple[str, ...]] = (*KINDS, "not_defined", *REQUIRED)

    def headline(self) -> str:
        return self.signature

    def rules(self, material: Material) -> list[str]:
        return self.rules_in(material)

    def compile(self, bench: Bench) -> RelationPlan:
        return compile_relation(self, bench)

    def grade(self, plan: RelationPlan, bench: Bench) -> Verdict:
        return grade_relation(self, plan, bench)


PROBLEM = Relation
