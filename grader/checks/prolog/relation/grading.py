"""Grades a relation: runs the cases, confirms the faults, and computes the score, findings and notes."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from grader.checks._allowance import left_out
from grader.checks._credit import scaled
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.messages import forbidden
from grader.checks.prolog._shared.not_defined import not_defined, not_loaded
from grader.checks.prolog._shared.outline import Outline
from grader.checks.prolog._shared.sessions import ForbiddenCall, Program, Reference
from grader.checks.prolog.relation import findings
from grader.checks.prolog.relation.answer_comparison import KINDS
from grader.checks.prolog.relation.explaining import FaultContext, explained
from grader.checks.prolog.relation.explaining.context import DeclaredRelations
from grader.checks.prolog.relation.failed_queries import FailedQueries
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import inputs_of, query_text
from grader.checks.prolog.relation.plan import RelationPlan
from grader.checks.prolog.relation.query_scores import tally_of
from grader.checks.prolog.relation.results import CaseResult, Progress
from grader.checks.prolog.relation.screening import screen
from grader.checks.prolog.relation.shrinking import shrunk
from grader.checks.prolog.relation.student_run import StudentRun, budgeter_for
from grader.checks.prolog.relation.style_advice import advice, worth_noting
from grader.engines.prolog import Outcome
from grader.model.report import Finding, Note, Part


def grade_relation(keys: Keys, plan: RelationPlan, bench: Bench) -> Verdict:
    program = bench.tool(Program)
    budgeter = budgeter_for(keys, bench, plan.per_database)
    student_runs: dict[str | None, StudentRun] = {}
    for db_cases in sorted(plan.per_database, key=lambda db_cases: db_cases.hidden):
        declaration = db_cases.declaration
        inspection = program.inspect(declaration.indicator, db_cases.database, declaration.mentions, declaration.forbid)
        if not inspection:
            return Verdict(0, 0, (not_loaded(program, db_cases.database),))
        if not inspection.defined:
            return Verdict(0, 0, (not_defined(program, declaration, db_cases.database),))
        student_runs[db_cases.database] = StudentRun(keys, bench, db_cases, inspection, budgeter)
        bench.tool(DeclaredRelations).by_database.setdefault(db_cases.database, []).append(declaration)
    return _Grading(keys, plan, bench, student_runs).verdict()


class _Grading:
    def __init__(
        self, keys: Keys, plan: RelationPlan, bench: Bench, student_runs: dict[str | None, StudentRun]
    ) -> None:
        self._keys, self._plan, self._bench, self._student_runs = keys, plan, bench, student_runs
        self._first = next(iter(student_runs.values()))
        self._shown = self._first.db_cases.declaration.shown

    def verdict(self) -> Verdict:
        progress = self._run_cases()
        faulty = self._confirmed(progress)
        if faulty is None:
            # A fault that vanishes when its query runs alone came from state, which may hide others.
            for student_run in self._student_runs.values():
                student_run.isolated = True
            progress = self._run_cases()
            faulty = [result for result in self._ordered(progress) if result.judgement.faults]
        if barred := self._forbidden(faulty):
            return Verdict(0, progress.cases, (barred,))

        credits = dict.fromkeys(self._plan.modes, 0.0 if faulty and progress.is_constant() else 1.0)
        for result in faulty:
            credits[result.case.query.mode] = min(credits[result.case.query.mode], result.judgement.credit)
        smallest = self._smallest(faulty)
        found = self._findings(smallest, progress)
        notes, breaches = self._advice(found)
        notes = [*self._repeats(progress), *self._left_out(progress), *notes]
        credit = fmean(credits.values()) / (2 if breaches else 1)
        verdict = Verdict(credit, progress.cases, (*found, *breaches), tuple(notes), self._parts(credits))

        def sparing(right: frozenset[str]) -> tuple[Finding, ...]:
            again = self._findings(smallest, progress, right) if found and self._may_call(right) else found
            return (*again, *breaches)

        examples = {kind: self._example(result) for kind, result in smallest.items() if self._bench.seed}
        verdict = replace(verdict, findings_sparing=sparing if found or breaches else None, examples=examples)
        if not (faulty and self._bench.explain):
            return verdict
        verdict = replace(verdict, failed=self._failed(progress))
        if self._keys.measured_by == "strict":
            return verdict
        verdict = self._by_cases(verdict, progress)
        return scaled(verdict, 1 / 2, "It breaks a rule") if breaches and verdict.credit else verdict

    def _by_cases(self, verdict: Verdict, progress: Progress) -> Verdict:
        tally = tally_of(list(self._student_runs.values()), progress)
        credits = {mode: tally.credit_of(mode) for mode in self._plan.modes}
        credit, scoring = tally.earned()
        return replace(verdict, credit=credit, scoring=scoring, parts=self._parts(credits))

    def _failed(self, progress: Progress) -> FailedQueries:
        visible = [each for each in self._ordered(progress) if each.judgement.faults and not each.db_cases.hidden]
        smallest = {kind: result for result in reversed(visible) for kind in result.judgement.faults}
        return FailedQueries(self._bench, self._student_runs, [*smallest.values(), *visible], len(smallest))

    def _run_cases(self) -> Progress:
        progress = Progress()
        for student_run in self._student_runs.values():
            student_run.run_cases(student_run.db_cases.cases, progress)
            if self._bench.explain or not any(result.judgement.faults for result in progress.results):
                screen(student_run, self._keys, self._bench, progress)
            if not self._bench.explain and any(result.judgement.faults for result in progress.results):
                break
        return progress

    def _ordered(self, progress: Progress) -> list[CaseResult]:
        """Those with facts that the student can see first, and then the smallest."""
        return sorted(progress.results, key=lambda result: (result.db_cases.hidden, result.case.query))

    def _confirmed(self, progress: Progress) -> list[CaseResult] | None:
        """The faults that decide the findings and the score, each seen alone. None if one is not there alone."""
        faulty = [result for result in self._ordered(progress) if result.judgement.faults]
        deciding: dict[object, CaseResult] = {}
        for result in faulty:
            for key in (*result.judgement.faults, (result.case.query.mode, result.judgement.credit)):
                deciding.setdefault(key, result)
        chosen = {id(result) for result in deciding.values()}
        confirmed = []
        for result in (result for result in faulty if id(result) in chosen):
            student_run = self._student_runs[result.db_cases.database]
            again = result
            if not (result.alone or student_run.isolated):
                only_first = result.outcome.status == "more" and len(result.outcome.answers) == 1
                again = student_run.alone(result.case, only_first=only_first)
            if (
                again.judgement.credit != result.judgement.credit
                or again.judgement.faults.keys() != result.judgement.faults.keys()
            ):
                return None
            confirmed.append(again)
            if not self._bench.explain:
                break
        return confirmed

    def _forbidden(self, faulty: Sequence[CaseResult]) -> Finding | None:
        for result in faulty:
            match result.outcome.status, result.outcome.details:
                case "forbidden", (predicate, file, line) if line.isdecimal():
                    found = forbidden(
                        f"`{self._shown}`", ForbiddenCall(predicate=predicate, file=file, line=int(line[:9]))
                    )
                    database = self._student_runs[result.db_cases.database].database
                    db_cases, arguments = result.db_cases, result.case.query.arguments
                    inputs = inputs_of(self._bench.tool(Reference), db_cases.declaration, db_cases.database, arguments)
                    asked = {"query": self._query(result), "inputs": inputs, "database": database}
                    found = found.model_copy(update=asked)
                    return withheld(found, result.db_cases.database, f"`{self._shown}`")
        return next((forbidden(f"`{self._shown}`", use) for use in self._first.inspection.forbidden), None)

    def _smallest(self, faulty: Sequence[CaseResult]) -> dict[str, CaseResult]:
        """The result that shows each kind of fault, in the order of the findings."""
        smallest: dict[str, CaseResult] = {}
        for result in faulty:
            for kind in result.judgement.faults:
                smallest.setdefault(kind, result)
        if not self._bench.explain:
            return smallest
        for kind, result in smallest.items():
            smallest[kind] = shrunk(kind, result, self._student_runs[result.db_cases.database], self._keys, self._bench)
        order = sorted(
            smallest,
            key=lambda kind: (smallest[kind].db_cases.hidden, smallest[kind].case.query[:4], KINDS.index(kind)),
        )
        return {kind: smallest[kind] for kind in order}

    def _findings(
        self, smallest: dict[str, CaseResult], progress: Progress, right: frozenset[str] = frozenset()
    ) -> list[Finding]:
        """Their explanations do not look inside the `right` predicates."""
        if not self._bench.explain:
            return [Finding(kind=kind, message=f"`{self._shown}` is wrong.") for kind in smallest]
        found: dict[str, Finding] = {}
        for kind, result in smallest.items():
            found[kind] = self._finding(kind, result, found.get("wrong_answer"), progress, right)
        return list(found.values())

    def _may_call(self, indicators: frozenset[str]) -> bool:
        outline = self._bench.tool(Outline)
        names = outline.reach(self._first.db_cases.declaration.indicator).names
        return any(clause.indicator in indicators and clause.name in names for clause in outline.clauses)

    def _finding(
        self, kind: str, result: CaseResult, wrong: Finding | None, progress: Progress, right: frozenset[str]
    ) -> Finding:
        plain, instance = findings.finding(kind, result, self._keys, self._bench.tool(Reference))
        file = next((name for name, _ in self._first.inspection.place), self._bench.material.submit[0])
        mode, student_run = self._plan.modes[result.case.query.mode], self._student_runs[result.db_cases.database]
        placed = plain.model_copy(update={"mode": mode.name, "file": file, "database": student_run.database})
        if result.db_cases.hidden:
            answer = findings.hidden_answer(kind, result, instance)
            return withheld(placed, result.db_cases.database, f"`{self._shown}`", answer)
        same_case = wrong and (wrong.query, wrong.inputs) == (placed.query, placed.inputs)
        if kind == "missing_answer" and wrong and same_case and _has_one_answer(result):
            hint = "The wrong answer above stands in its place, so mend that first."
            return placed.model_copy(update={"file": wrong.file, "lines": wrong.lines, "hint": hint})
        witness = result.judgement.faults[kind]
        return explained(
            placed, FaultContext(self._bench, self._keys, student_run, result, witness, instance, progress, right)
        )

    def _advice(self, found: Sequence[Finding]) -> tuple[list[Note], list[Finding]]:
        """The notes, and the findings for advice that is required."""
        required = self._keys.require
        if not (self._bench.explain or (required and not found)):
            return [], []
        student_run = min(reversed(self._student_runs.values()), key=lambda each: each.db_cases.hidden)
        remarks = advice(self._keys, self._bench, student_run, faulty=bool(found))
        breaches = [remark.finding(student_run.database) for remark in remarks if remark.kind in required]
        if student_run.db_cases.hidden:
            by_kind = {breach.kind: breach.model_copy(update={"query": None, "inputs": None}) for breach in breaches}
            return [], [withheld(each, student_run.db_cases.database, f"`{self._shown}`") for each in by_kind.values()]
        return [remark.note() for remark in worth_noting(remarks, [*found, *breaches])], breaches

    def _repeats(self, progress: Progress) -> list[Note]:
        repeating = [
            result for result in self._ordered(progress) if result.judgement.repeated and not result.db_cases.hidden
        ]
        if self._keys.duplicates != "allowed" or not (repeating and self._bench.explain):
            return []
        message = f"`{self._query(repeating[0])}` gives the same answer more than once. This problem allows that."
        file, line = next(iter(self._first.inspection.place), (None, None))
        return [Note(kind="duplicate_answer", message=message, file=file, lines=(line,) if line else ())]

    def _left_out(self, progress: Progress) -> list[Note]:
        total = sum(len(db_cases.cases) for db_cases in self._plan.per_database)
        return [left_out(self._shown, min(progress.left_out, total), total, "queries")] if progress.left_out else []

    def _parts(self, credits: dict[str, float]) -> tuple[Part, ...]:
        return tuple(
            Part(name=mode.name, credit=credits[key], cases=mode.cases) for key, mode in self._plan.modes.items()
        )

    def _example(self, result: CaseResult) -> str:
        db_cases = result.db_cases
        goal = f"grader_show:show_example({db_cases.declaration.whole},{result.case.query.arguments})"
        return str(next(self._bench.tool(Reference).ask(goal, db_cases.database).dicts())["query"])

    def _query(self, result: CaseResult) -> str:
        db_cases = result.db_cases
        writer = self._bench.tool(Reference) if db_cases.hidden else self._bench.tool(Program)
        return query_text(writer, db_cases.declaration, db_cases.database, result.case.query.arguments)


def _has_one_answer(result: CaseResult) -> bool:
    return len(Outcome.parse(result.case.expected).answers) == 1
