"""Advice on a predicate's style: notes, or findings where the author requires it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError

from grader.checks.base import Bench
from grader.checks.prolog._sandboxes import Program, Reference
from grader.checks.prolog.relation.examining import Examination
from grader.checks.prolog.relation.explaining.scene import Text, unbound
from grader.checks.prolog.relation.keys import Advice, Keys
from grader.checks.prolog.relation.plan import FAILS, Case, Sheet
from grader.checks.prolog.relation.showing import query_text
from grader.engines.prolog import Outcome, items
from grader.model.report import Finding, Note

QUERIES_PER_MODE = 6
QUERIES_PER_MODE_IF_REQUIRED = 30
MOST_INFERENCES = 400
MOST_OF_A_KIND = 3

Item = TypeVar("Item")


class Said(BaseModel):
    """A reply of runtimes/prolog/advice.pl."""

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

    def note(self) -> Note:
        return Note(kind=self.kind, message=self.message, file=self.file, lines=(self.line,))

    def finding(self, database: str | None) -> Finding:
        return Finding(
            kind=self.kind,
            message=self.message,
            query=self.query,
            database=database if self.query else None,
            file=self.file,
            lines=(self.line,),
            hint="This problem requires you to avoid that.",
        )


def advice(keys: Keys, bench: Bench, examination: Examination, *, faulty: bool) -> list[Remark]:
    sheet, inspection, program = examination.sheet, examination.inspection, bench.tool(Program)
    queries = sheet.watched
    closed = sheet.deterministic if not faulty or "choice_point" in keys.require else ()
    data = sheet.declaration.mentions if faulty else "all"
    goal = f"grader_advice:advise({sheet.declaration.call},{data},{items(queries)},{items(closed)})"
    remarks = list(_singletons(program, examination)) if "singleton" in keys.require else []
    for raw in program.call(
        f"catch({goal},_,true)", sheet.database, cpu_seconds=5, fork=faulty or not inspection.pure
    ).dicts():
        with suppress(ValidationError, IndexError):
            said = Said.model_validate(raw)
            if said.place[0] in program.texts and sum(each.kind == said.kind for each in remarks) < MOST_OF_A_KIND:
                asked = closed if said.kind == "choice_point" else queries
                query = None if said.query is None else asked[said.query]
                shown = query and query_text(program, sheet.declaration, sheet.database, query)
                remarks.append(Remark(said.kind, _message(said, shown), *said.place, shown))
    return remarks


def worth_noting(remarks: Sequence[Remark], findings: Sequence[Finding]) -> Iterator[Remark]:
    """One message for one cause: leave out what a finding or another remark says of the same line."""
    taken = {(finding.file, line) for finding in findings for line in finding.lines}
    unsteadfast = {(remark.file, remark.line) for remark in remarks if remark.kind == "unsteadfast_cut"}
    for remark in remarks:
        place = (remark.file, remark.line)
        said = any(finding.kind == remark.kind for finding in findings)
        if remark.kind in ("red_cut", "unsteadfast_cut", "unbound_negation"):
            said = said or place in taken or (remark.kind == "red_cut" and place in unsteadfast)
        if not (said):
            yield remark


def deterministic(reference: Reference, sheet: Sheet) -> tuple[str, ...]:
    """A few queries of each mode in which the solution never has a second answer, and is seen to leave no choice."""
    modes: dict[str, list[Case]] = {}
    for case in sheet.cases:
        modes.setdefault(case.query.mode, []).append(case)
    found: list[str] = []
    for cases in modes.values():
        outcomes = [Outcome.parse(case.expected) for case in cases]
        if all(outcome.status == "end" and len(outcome.answers) <= 1 for outcome in outcomes):
            cheap = [case.query.arguments for case in cases if case.expected != FAILS and case.used <= MOST_INFERENCES]
            goal = f"grader_advice:advise({sheet.declaration.call},all,[],{items(_spread(cheap, 60))})"
            if all(said["kind"] != "choice_point" for said in reference.ask(goal, sheet.database).dicts()):
                found += _spread(_spread(cheap, 60), QUERIES_PER_MODE)
    return tuple(found)


def _message(said: Said, query: str | None) -> str:
    match said.kind:
        case "unbound_negation":
            return (
                f"In `{query}`, `{said.written}` is reached while {unbound(said.names or ['_'])}. It then asks whether "
                "no value at all fits, and cannot find one that does."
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
            return f"`{said.written}` builds a term, and computes nothing. Only `is` and the comparisons evaluate one."
        case "left_recursion":
            return f"This clause begins by calling `{said.written}` with nothing made smaller, so it may never end."
        case _:
            return f"`{query}` leaves `{''.join(said.names[:1])}` changed, so the next query in a session would see it."


def _singletons(program: Program, examination: Examination) -> Iterator[Remark]:
    sheet = examination.sheet
    places = list(program.call(f"grader_program:clause_places({sheet.declaration.indicator})", sheet.database).dicts())
    for note in program.load(sheet.database).notes:
        if note.note == "singleton" and {"file": note.file, "line": note.line} in places:
            yield Remark("singleton", note.message, note.file, note.line)


def watched(keys: Keys, sheet: Sheet) -> tuple[str, ...]:
    """Of each mode a few cheap queries, most of them with answers."""
    count = QUERIES_PER_MODE_IF_REQUIRED if keys.require else QUERIES_PER_MODE
    modes: dict[tuple[str, bool], list[Case]] = {}
    cheap = max(MOST_INFERENCES, min((case.used for case in sheet.cases if case.expected != FAILS), default=0))
    for case in sheet.cases:
        if case.used <= cheap:
            modes.setdefault((case.query.mode, case.expected != FAILS), []).append(case)
    chosen = [case for (_, true), cases in modes.items() for case in _spread(cases, count if true else count // 3)]
    return tuple(case.query.arguments for case in sorted(chosen))


def _spread(ordered: Sequence[Item], count: int) -> list[Item]:
    """So many of the items, more of them from near the front."""
    places = {max(n, int(len(ordered) * (n / count) ** 2)) for n in range(count)}
    return [ordered[place] for place in sorted(places) if place < len(ordered)]
