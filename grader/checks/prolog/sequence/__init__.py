"""`check: sequence`: predicates that keep state, called one after another."""

from grader.checks._floats import Bounds
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._locating.case_set import CaseSet
from grader.checks.prolog._shared.goals import COMMON_KINDS
from grader.checks.prolog._shared.keys import compare_rule, duplicates_rule
from grader.checks.prolog._shared.precheck import Precheck
from grader.checks.prolog.sequence.case_set import Scripts
from grader.checks.prolog.sequence.compiling import compile_sequences
from grader.checks.prolog.sequence.grading import grade_sequences
from grader.checks.prolog.sequence.keys import SequenceKeys
from grader.checks.prolog.sequence.plan import SequencePlan
from grader.model.material import Material, is_hidden


class Sequences(SequenceKeys):
    """Calls that share state, for `assert` and `retract`. Each must answer as the solution's does at that point."""

    plan_type = SequencePlan
    kinds = ("wrong_answer", "missing_answer", "duplicate_answer", *COMMON_KINDS)

    def headline(self) -> str:
        return ", ".join([*self.operations, *self.questions])

    def rules(self, material: Material) -> list[str]:
        rules = [
            f"Your program is loaded afresh, and then gets up to {self.length} operations, with questions in between.",
            self.start and f"Every sequence begins with `{self.start}`.",
            "An operation is run to its first answer. It must succeed or fail, and bind its arguments, as described.",
            self.questions and "A question must give all the right answers, in any order, and no others.",
            self.questions and duplicates_rule("A question", self.duplicates),
            *(compare_rule(name, way) for name, way in self.compare.items()),
            (self.tolerance != Bounds() or "float" in self.headline()) and self.tolerance.rule(),
            "No call may raise an error.",
            *self.shared_rules(material, "Each call"),
            "The points need every sequence to be right.",
        ]
        return [rule for rule in rules if isinstance(rule, str) and rule]

    def compile(self, bench: Bench) -> SequencePlan:
        return compile_sequences(self, bench)

    def grade(self, plan: SequencePlan, bench: Bench) -> Verdict:
        return grade_sequences(self, plan, bench)

    def subjects(self, plan: SequencePlan) -> set[str]:
        return {call.declaration.indicator for call in plan.per_database[0].calls}

    def case_set(self, plan: SequencePlan, bench: Bench, database: str | None) -> CaseSet | None:
        db_cases = min(plan.per_database, key=lambda each: (is_hidden(each.database), each.database != database))
        if is_hidden(db_cases.database):
            return None
        precheck = Precheck(bench, (call.declaration for call in db_cases.calls), db_cases.database)
        return None if precheck.faults else Scripts(db_cases, self.duplicates, bench)


PROBLEM = Sequences
