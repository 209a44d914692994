"""`check: plunit`: a file of tests that the instructor already has, with points for each."""

import difflib
import math
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from grader.checks.base import Bench, Verdict
from grader.checks.prolog._locating.case_set import CaseSet
from grader.checks.prolog._shared.budgets import Budgeter
from grader.checks.prolog._shared.goals import COMMON_KINDS
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.precheck import Precheck
from grader.checks.prolog._shared.problem import PrologProblem
from grader.checks.prolog._shared.sessions import Program
from grader.checks.prolog.plunit.canaries import CANARY, tampering, with_canaries
from grader.checks.prolog.plunit.case_set import SuiteCases
from grader.checks.prolog.plunit.compiling import compile_suite
from grader.checks.prolog.plunit.findings import failed
from grader.checks.prolog.plunit.plan import PlunitPlan, Suite
from grader.checks.prolog.plunit.running import passes, run_with_retries, with_line
from grader.model.errors import AuthorError
from grader.model.material import Material, is_hidden
from grader.model.report import Finding, Note, Part

MOST_LOCATED = 5
STUB = "The tests that pass would also pass if your predicates always failed, or always succeeded. They earn nothing."


class Plunit(PrologProblem[PlunitPlan]):
    """A plunit file. Each test that passes earns its share of the points."""

    plan_type = PlunitPlan
    kinds = ("failed_test", *COMMON_KINDS)

    file: str = Field(description="The plunit file, as `hidden/lists.plt`. Students can read it only under `given/`.")
    weights: dict[str, Annotated[float, Field(ge=0)]] = Field(
        default={},
        description="Test, or `unit:test`, → its weight in the problem's points. The default is 1; 0 leaves it out.",
    )

    def headline(self) -> str:
        return "run_tests"

    def rules(self, material: Material) -> list[str]:
        where = f"in `{self.file}`" if self.file.startswith(("given/", "starter/")) else "that you cannot see"
        return [
            f"Your program is run on plunit tests {where}, in their order. Each test that passes earns its share.",
            *(
                f"The test `{name}` has the weight {weight:g}, where others have 1."
                for name, weight in self.weights.items()
                if weight
            ),
            "A choice point that is left open costs nothing.",
            *self.shared_rules(material, "Each test"),
            "There are no points if the only tests that pass are those that a predicate would pass by always failing, "
            "or by always succeeding.",
        ]

    def compile(self, bench: Bench) -> PlunitPlan:
        if self.file not in bench.material.files:
            raise AuthorError(
                f"There is no file `{self.file}`.{_nearest(self.file, list(bench.material.files))}", "file"
            )
        compiled = [compile_suite(self, self.file, database, bench) for database in self.databases_in(bench.material)]
        names = list(dict.fromkeys(case.name for suite, _ in compiled for case in suite.cases))
        known = [*names, *map(_own_name, names)]
        for name in self.weights:
            if name not in known:
                raise AuthorError(f"No test that counts is called `{name}`.{_nearest(name, known)}", "weights")
        weights = {name: self.weights.get(name, self.weights.get(_own_name(name), 1)) for name in names}
        if not any(weights.values()):
            raise AuthorError("Every test has the weight 0.", "weights")
        return PlunitPlan(
            suites=tuple(suite for suite, _ in compiled),
            weights={name: weight for name, weight in weights.items() if weight},
            warnings=tuple(dict.fromkeys(warning for _, warnings in compiled for warning in warnings)),
        )

    def grade(self, plan: PlunitPlan, bench: Bench) -> Verdict:
        one_unit = len({name.partition(":")[0] for name in plan.weights}) == 1
        labels = {name: _own_name(name) if one_unit else name for name in plan.weights}
        faults: dict[str, Finding] = {}
        budgeter = self.budgeter(bench, sum(len(suite.cases) for suite in plan.suites))
        cases = 0
        for suite in sorted(plan.suites, key=lambda suite: is_hidden(suite.database)):
            precheck = Precheck(bench, suite.subjects, suite.database)
            if precheck.fatal:
                return Verdict(0, cases, (precheck.fatal,))
            cases += len(suite.cases)
            faults = _faults(suite, labels, precheck, budgeter, bench) | faults
        if forbidden := [fault for fault in faults.values() if fault.kind == "forbidden"]:
            return Verdict(0, cases, tuple(forbidden[:1]))

        passed = plan.weights.keys() - faults.keys()
        as_a_stub = bool(faults and passed) and any(passed <= free for free in plan.suites[0].free)
        earned = set() if as_a_stub else passed
        return Verdict(
            math.fsum(plan.weights[name] for name in earned) / math.fsum(plan.weights.values()),
            cases,
            tuple({id(faults[name]): faults[name] for name in plan.weights if name in faults}.values()),
            (Note(kind="passes_as_a_stub", message=STUB),) if as_a_stub else (),
            tuple(Part(name=label, credit=name in earned, cases=1) for name, label in labels.items()),
        )

    def subjects(self, plan: PlunitPlan) -> set[str]:
        return {subject.indicator for subject in plan.suites[0].subjects}

    def case_set(self, plan: PlunitPlan, bench: Bench, database: str | None) -> CaseSet | None:
        suite = min(plan.suites, key=lambda each: (is_hidden(each.database), each.database != database))
        if is_hidden(suite.database) or (precheck := Precheck(bench, suite.subjects, suite.database)).fatal:
            return None
        cases = (
            case for case in suite.cases if case.name in plan.weights and precheck.missing.keys().isdisjoint(case.needs)
        )
        return SuiteCases(suite.model_copy(update={"cases": tuple(cases)}), bench)


def _faults(
    suite: Suite, labels: dict[str, str], precheck: Precheck, budgeter: Budgeter, bench: Bench
) -> dict[str, Finding]:
    """By test. One that needs a missing predicate is not run: a library might answer in its place."""
    faults = {
        case.name: precheck.missing[need]
        for case in suite.cases
        for need in case.needs
        if need in precheck.missing and case.name in labels
    }
    rest = suite.model_copy(update={"cases": tuple(case for case in suite.cases if case.name not in faults)})
    program = bench.tool(Program)
    rest, results = run_with_retries(program, with_canaries(rest, bench.program), precheck.watch, budgeter)
    if tampered := tampering(rest, results, precheck.file):
        return {CANARY: tampered}
    quotes = program.load(suite.database).syntax.quotes
    for place, (case, result) in enumerate(zip(rest.cases, results, strict=True)):
        if case.name in labels and case.name not in faults and not passes(case, result, suite, quotes, bench):
            worth_a_run = bench.explain and len(faults) < MOST_LOCATED
            fault = failed(case, labels[case.name], with_line(program, rest, results, place) if worth_a_run else result)
            placed = fault.model_copy(update={"database": suite.database, "file": fault.file or precheck.file})
            shown = withheld(placed, suite.database, f"the test `{labels[case.name]}`")
            faults[case.name] = shown.model_copy(update={"expected": fault.expected})
    return faults


def _own_name(name: str) -> str:
    return name.partition(":")[2]


def _nearest(word: str, among: Sequence[str]) -> str:
    return "".join(f" Did you mean `{other}`?" for other in difflib.get_close_matches(word, among, 1))


PROBLEM = Plunit
