"""Advice on a predicate's style: notes, or findings where the author requires it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from grader.checks.base import Bench
from grader.checks.prolog._shared.budgets import LEAST_BUDGET
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog.relation.explaining.context import Text, unbound
from grader.checks.prolog.relation.keys import Advice, Keys
from grader.checks.prolog.relation.notation import inputs_of, query_text
from grader.checks.prolog.relation.plan import FAILS, Case, DatabaseCases
from grader.checks.prolog.relation.student_run import StudentRun
from grader.engines.prolog import Outcome, Reply, items
from grader.model.report import Finding, InputText, Note

QUERIES_PER_MODE = 6
QUERIES_PER_MODE_IF_REQUIRED = 30
MOST_INFERENCES = 400
MOST_OF_A_KIND = 3

Item = TypeVar("Item")


class AdviceRecord(BaseModel):
    """A reply of runtimes/prolog/relation/advice.pl."""

    kind: Advice
    place: tuple[str, Annotated[int, Field(ge=1, lt=10**9)]]
    written: Text
    names: Annotated[list[Text], Field(max_length=50)]
    query: int | None


@dataclass(frozen=True)
class Remark:
    kind: Advice
    message: str
    file: str
    line: int
    query: str | None = None
    inputs: tuple[InputText, ...] | None = None

    def note(self) -> Note:
        return Note(kind=self.kind, message=self.message, file=self.file, lines=(self.line,))

    def finding(self, database: str | None) -> Finding:
        return Finding(
            kind=self.kind,
            message=self.message,
            query=self.query,
            inputs=self.inputs,
            database=database if self.query else None,
            file=self.file,
            lines=(self.line,),
            hint="This problem requires you to avoid that.",
        )


def advice(keys: Keys, bench: Bench, student_run: StudentRun, *, faulty: bool) -> list[Remark]:
    db_cases, program = student_run.db_cases, bench.tool(Program)
    strict = "choice_point" in keys.require
    watched = () if student_run.ran_away else db_cases.watched
    goal = _advise(db_cases, watched, () if faulty or strict else db_cases.deterministic, faulty=faulty)
    reply = program.call(goal, db_cases.database, cpu_seconds=5, fork=faulty or not student_run.inspection.pure)
    remarks = list(_singletons(program, student_run)) if "singleton" in keys.require else []
    remarks += _remarks(reply, keys, bench, db_cases)
    if strict:
        # The indexes that other queries have built change which choice points are left.
        with closing(Program(bench)) as fresh:
            fresh.inspect(db_cases.declaration.indicator, db_cases.database)
            reply = fresh.call(_advise(db_cases, (), db_cases.deterministic), db_cases.database, cpu_seconds=5)
        remarks += [remark for remark in _remarks(reply, keys, bench, db_cases) if remark.kind == "choice_point"]
    return remarks


def _advise(db_cases: DatabaseCases, watched: Sequence[str], closed: Sequence[str], *, faulty: bool = False) -> str:
    data = db_cases.declaration.mentions if faulty else "all"
    return f"catch(grader_advice:advise({db_cases.declaration.call},{data},{items(watched)},{items(closed)}),_,true)"


def _remarks(reply: Reply, keys: Keys, bench: Bench, db_cases: DatabaseCases) -> Iterator[Remark]:
    program = bench.tool(Program)
    counts: Counter[str] = Counter()
    for raw in reply.dicts():
        with suppress(ValidationError, IndexError):
            record = AdviceRecord.model_validate(raw)
            counts[record.kind] += 1
            if record.place[0] in program.texts and counts[record.kind] <= MOST_OF_A_KIND:
                asked = db_cases.deterministic if record.kind == "choice_point" else db_cases.watched
                query = None if record.query is None else asked[record.query]
                shown = query and query_text(program, db_cases.declaration, db_cases.database, query)
                inputs = None
                if query and record.kind in keys.require:
                    inputs = inputs_of(bench.tool(Reference), db_cases.declaration, db_cases.database, query)
                yield Remark(record.kind, _message(record, shown), *record.place, shown, inputs)


def worth_noting(remarks: Sequence[Remark], findings: Sequence[Finding]) -> Iterator[Remark]:
    """One message for one cause: leave out what a finding or another remark says of the same line."""
    taken = {(finding.file, line) for finding in findings for line in finding.lines}
    unsteadfast = {(remark.file, remark.line) for remark in remarks if remark.kind == "unsteadfast_cut"}
    for remark in remarks:
        place = (remark.file, remark.line)
        said = any(finding.kind == remark.kind for finding in findings)
        if remark.kind in ("red_cut", "unsteadfast_cut", "unbound_negation"):
            said = said or place in taken or (remark.kind == "red_cut" and place in unsteadfast)
        if not said:
            yield remark


def deterministic(reference: Reference, db_cases: DatabaseCases) -> tuple[str, ...]:
    """A few queries of each mode in which the solution never has a second answer, and is seen to leave no choice."""
    modes: dict[str, list[Case]] = {}
    for case in db_cases.cases:
        modes.setdefault(case.query.mode, []).append(case)
    found: list[str] = []
    for cases in modes.values():
        outcomes = [Outcome.parse(case.expected) for case in cases]
        if all(outcome.status == "end" and len(outcome.answers) <= 1 for outcome in outcomes):
            cheap = [case.query.arguments for case in cases if case.expected != FAILS and case.used <= MOST_INFERENCES]
            if _leaves_no_choice(reference, db_cases, _spread(cheap, 60)):
                found += _spread(_spread(cheap, 60), QUERIES_PER_MODE)
    return tuple(found) if _leaves_no_choice(reference, db_cases, found) else ()


def _leaves_no_choice(reference: Reference, db_cases: DatabaseCases, queries: Sequence[str]) -> bool:
    """Both when it has just been loaded, and once other queries have built their indexes."""
    check, setting = _advise(db_cases, (), queries), db_cases.declaration.setting()
    warm_up = f"grader_observe:quick({setting},{db_cases.most},{LEAST_BUDGET},{items(db_cases.watched)})"
    replies = (reference.call(goal, db_cases.database) for goal in (check, f"{warm_up},{check}") if queries)
    return all(record["kind"] != "choice_point" for reply in replies for record in reply.dicts())


def _message(record: AdviceRecord, query: str | None) -> str:
    match record.kind:
        case "unbound_negation":
            return (
                f"In `{query}`, `{record.written}` is reached while {unbound(record.names or ['_'])}. It then asks "
                "whether no value at all fits, and cannot find one that does."
            )
        case "red_cut":
            return f"This cut changes the answers: without it, `{query}` has more."
        case "unsteadfast_cut":
            return (
                f"A result is unified before this cut. If `{query}` is asked with another result given, the cut is "
                "not reached, and a later clause accepts it."
            )
        case "choice_point":
            return f"`{query}` has one answer, but this clause leaves a choice point: the toplevel offers to go on."
        case "unevaluated_arithmetic":
            return (
                f"`{record.written}` builds a term, and computes nothing. Only `is` and the comparisons evaluate one."
            )
        case "left_recursion":
            return f"This clause begins by calling `{record.written}` with nothing made smaller, so it may never end."
        case _:
            return (
                f"`{query}` leaves `{''.join(record.names[:1])}` changed, so the next query in a session would see it."
            )


def _singletons(program: Program, student_run: StudentRun) -> Iterator[Remark]:
    db_cases = student_run.db_cases
    places = list(
        program.call(f"grader_program:clause_places({db_cases.declaration.indicator})", db_cases.database).dicts()
    )
    for note in program.load(db_cases.database).notes:
        if note.note == "singleton" and {"file": note.file, "line": note.line} in places:
            yield Remark("singleton", note.message, note.file, note.line)


def watched(keys: Keys, db_cases: DatabaseCases) -> tuple[str, ...]:
    """Of each mode a few cheap queries, most of them with answers."""
    count = QUERIES_PER_MODE_IF_REQUIRED if keys.require else QUERIES_PER_MODE
    modes: dict[tuple[str, bool], list[Case]] = {}
    cheap = max(MOST_INFERENCES, min((case.used for case in db_cases.cases if case.expected != FAILS), default=0))
    for case in db_cases.cases:
        if case.used <= cheap:
            modes.setdefault((case.query.mode, case.expected != FAILS), []).append(case)
    chosen = [case for (_, true), cases in modes.items() for case in _spread(cases, count if true else count // 3)]
    return tuple(case.query.arguments for case in sorted(chosen))


def _spread(ordered: Sequence[Item], count: int) -> list[Item]:
    """A sample of `count` items, denser near the front."""
    places = {max(n, int(len(ordered) * (n / count) ** 2)) for n in range(count)}
    return [ordered[place] for place in sorted(places) if place < len(ordered)]
