"""From a program to a relation's verdict."""

from collections.abc import Sequence
from statistics import fmean

from grader.checks._allowance import left_out
from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.hidden_databases import withheld
from grader.checks.prolog._shared.messages import forbidden
from grader.checks.prolog._shared.not_defined import not_defined, not_loaded
from grader.checks.prolog._shared.sessions import Program, Reference, Use
from grader.checks.prolog.relation import findings
from grader.checks.prolog.relation.answer_comparison import KINDS
from grader.checks.prolog.relation.explaining import Scene, explained
from grader.checks.prolog.relation.explaining.context import Declared
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import query_text
from grader.checks.prolog.relation.plan import RelationPlan
from grader.checks.prolog.relation.screening import screen
from grader.checks.prolog.relation.shrinking import shrunk
from grader.checks.prolog.relation.student_run import Examination, Result, Tally, patience_for
from grader.checks.prolog.relation.style_advice import advice, worth_noting
from grader.engines.prolog import Outcome
from grader.model.report import Finding, Note, Part


def grade_relation(keys: Keys, plan: RelationPlan, bench: Bench) -> Verdict:
    program = bench.tool(Program)
    patience = patience_for(keys, bench, plan.sheets)
    examinations: dict[str | None, Examination] = {}
    for sheet in sorted(plan.sheets, key=lambda sheet: sheet.hidden):
        declaration = sheet.declaration
        inspection = program.inspect(declaration.indicator, sheet.database, declaration.mentions, declaration.forbid)
        if not inspection:
            return Verdict(0, 0, (not_loaded(program, sheet.database),))
        if not inspection.defined:
            return Verdict(0, 0, (not_defined(program, declaration, sheet.database),))
        examinations[sheet.database] = Examination(keys, bench, sheet, inspection, patience)
        bench.tool(Declared).by_database.setdefault(sheet.database, []).append(declaration)
    return _Grading(keys, plan, bench, examinations).verdict()


class _Grading:
    def __init__(
        self, keys: Keys, plan: RelationPlan, bench: Bench, examinations: dict[str | None, Examination]
    ) -> None:
        self._keys, self._plan, self._bench, self._examinations = keys, plan, bench, examinations
        self._first = next(iter(examinations.values()))
        self._shown = self._first.sheet.declaration.shown

    def verdict(self) -> Verdict:
        tally = self._examine()
        faulty = self._confirmed(tally)
        if faulty is None:
            # A fault that vanishes when its query runs alone came from state, which may hide others.
            for examination in self._examinations.values():
                examination.isolated = True
            tally = self._examine()
            faulty = [result for result in self._ordered(tally) if result.ruling.faults]
        if barred := self._forbidden(faulty):
            return Verdict(0, tally.cases, (barred,))

        credits = dict.fromkeys(self._plan.modes, 0.0 if faulty and tally.is_constant() else 1.0)
        for result in faulty:
            credits[result.case.query.mode] = min(credits[result.case.query.mode], result.ruling.credit)
        found = self._findings(faulty)
        notes, breaches = self._advice(found)
        notes = [*self._repeats(tally), *self._left_out(tally), *notes]
        credit = fmean(credits.values()) / (2 if breaches else 1)
        return Verdict(credit, tally.cases, (*found, *breaches), tuple(notes), self._parts(credits))

    def _examine(self) -> Tally:
        tally = Tally()
        for examination in self._examinations.values():
            examination.examine(examination.sheet.cases, tally)
            if self._bench.explain or not any(result.ruling.faults for result in tally.results):
                screen(examination, self._keys, self._bench, tally)
            if not self._bench.explain and any(result.ruling.faults for result in tally.results):
                break
        return tally

    def _ordered(self, tally: Tally) -> list[Result]:
        """Those with facts that the student can see first, and then the smallest."""
        return sorted(tally.results, key=lambda result: (result.sheet.hidden, result.case.query))

    def _confirmed(self, tally: Tally) -> list[Result] | None:
        """The faults that decide the findings and the score, each seen alone. None if one is not there alone."""
        faulty = [result for result in self._ordered(tally) if result.ruling.faults]
        deciding: dict[object, Result] = {}
        for result in faulty:
            for key in (*result.ruling.faults, (result.case.query.mode, result.ruling.credit)):
                deciding.setdefault(key, result)
        chosen = {id(result) for result in deciding.values()}
        confirmed = []
        for result in (result for result in faulty if id(result) in chosen):
            examination = self._examinations[result.sheet.database]
            again = result
            if not (result.alone or examination.isolated):
                only_first = result.outcome.status == "more" and len(result.outcome.answers) == 1
                again = examination.alone(result.case, only_first=only_first)
            if again.ruling.credit != result.ruling.credit or again.ruling.faults.keys() != result.ruling.faults.keys():
                return None
            confirmed.append(again)
            if not self._bench.explain:
                break
        return confirmed

    def _forbidden(self, faulty: Sequence[Result]) -> Finding | None:
        for result in faulty:
            match result.outcome.status, result.outcome.details:
                case "forbidden", (predicate, file, line) if line.isdecimal():
                    found = forbidden(f"`{self._shown}`", Use(predicate=predicate, file=file, line=int(line[:9])))
                    database = self._examinations[result.sheet.database].database
                    found = found.model_copy(update={"query": self._query(result), "database": database})
                    return withheld(found, result.sheet.database, f"`{self._shown}`")
        return next((forbidden(f"`{self._shown}`", use) for use in self._first.inspection.forbidden), None)

    def _findings(self, faulty: Sequence[Result]) -> list[Finding]:
        smallest: dict[str, Result] = {}
        for result in faulty:
            for kind in result.ruling.faults:
                smallest.setdefault(kind, result)
        if not self._bench.explain:
            return [Finding(kind=kind, message=f"`{self._shown}` is wrong.") for kind in smallest]
        for kind, result in smallest.items():
            smallest[kind] = shrunk(kind, result, self._examinations[result.sheet.database], self._keys, self._bench)
        order = sorted(
            smallest, key=lambda kind: (smallest[kind].sheet.hidden, smallest[kind].case.query[:4], KINDS.index(kind))
        )
        found: dict[str, Finding] = {}
        for kind in order:
            found[kind] = self._finding(kind, smallest[kind], found.get("wrong_answer"))
        return list(found.values())

    def _finding(self, kind: str, result: Result, wrong: Finding | None) -> Finding:
        plain, instance = findings.finding(kind, result, self._keys, self._bench.tool(Reference))
        file = next((name for name, _ in self._first.inspection.place), self._bench.material.submit[0])
        mode, examination = self._plan.modes[result.case.query.mode], self._examinations[result.sheet.database]
        placed = plain.model_copy(update={"mode": mode.name, "file": file, "database": examination.database})
        if result.sheet.hidden:
            answer = findings.hidden_answer(kind, result, instance)
            return withheld(placed, result.sheet.database, f"`{self._shown}`", answer)
        if kind == "missing_answer" and wrong and wrong.query == placed.query and _has_one_answer(result):
            hint = "The wrong answer above stands in its place, so mend that first."
            return placed.model_copy(update={"file": wrong.file, "lines": wrong.lines, "hint": hint})
        return explained(
            placed, Scene(self._bench, self._keys, examination, result, result.ruling.faults[kind], instance)
        )

    def _advice(self, found: Sequence[Finding]) -> tuple[list[Note], list[Finding]]:
        """The notes, and the findings for advice that is required."""
        required = self._keys.require
        if not (self._bench.explain or (required and not found)):
            return [], []
        examination = min(reversed(self._examinations.values()), key=lambda each: each.sheet.hidden)
        remarks = advice(self._keys, self._bench, examination, faulty=bool(found))
        breaches = [remark.finding(examination.database) for remark in remarks if remark.kind in required]
        if examination.sheet.hidden:
            by_kind = {breach.kind: breach.model_copy(update={"query": None}) for breach in breaches}
            return [], [withheld(each, examination.sheet.database, f"`{self._shown}`") for each in by_kind.values()]
        return [remark.note() for remark in worth_noting(remarks, [*found, *breaches])], breaches

    def _repeats(self, tally: Tally) -> list[Note]:
        repeating = [result for result in self._ordered(tally) if result.ruling.repeated and not result.sheet.hidden]
        if self._keys.duplicates != "allowed" or not (repeating and self._bench.explain):
            return []
        message = f"`{self._query(repeating[0])}` gives the same answer more than once. This problem allows that."
        file, line = next(iter(self._first.inspection.place), (None, None))
        return [Note(kind="duplicate_answer", message=message, file=file, lines=(line,) if line else ())]

    def _left_out(self, tally: Tally) -> list[Note]:
        total = sum(len(sheet.cases) for sheet in self._plan.sheets)
        return [left_out(self._shown, min(tally.left_out, total), total, "queries")] if tally.left_out else []

    def _parts(self, credits: dict[str, float]) -> tuple[Part, ...]:
        return tuple(
            Part(name=mode.name, credit=credits[key], cases=mode.cases) for key, mode in self._plan.modes.items()
        )

    def _query(self, result: Result) -> str:
        sheet = result.sheet
        writer = self._bench.tool(Reference) if sheet.hidden else self._bench.tool(Program)
        return query_text(writer, sheet.declaration, sheet.database, result.case.query.arguments)


def _has_one_answer(result: Result) -> bool:
    return len(Outcome.parse(result.case.expected).answers) == 1
