"""Puts a clause that did not load at the head of the findings that it may have caused.

Their own explanations are left out: they describe a program that the student did not write.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from grader.checks.base import Bench
from grader.checks.prolog._shared.outline import Outline, SourceClause
from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog.session import LoadNote
from grader.model.report import Finding

LOSING = ("syntax_error", "load_error", "built_in")
"""The notes that a clause was skipped."""
UNRELATED = ("forbidden", "inefficient", "too_slow")
ONLY_BY_MORE = ("wrong_answer", "duplicate_answer")
"""Without a cut or negation, fewer clauses cannot cause these."""
NOT_MONOTONIC = frozenset(
    ("!", "\\+", "not", "->", "*->", "once", "ignore", "forall", "findall", "bagof", "setof", "aggregate_all")
) | {"include", "exclude", "partition", "retract"}
HEAD = re.compile(r"(\s*)'?(\w+)")
CONTINUED = (",", ";", ":-", "->", "(", "[", "|")


@dataclass(frozen=True)
class _LostClause:
    note: LoadNote
    clause: SourceClause
    names: frozenset[str]
    """In lower case, those of the predicates that lack it."""
    cuts_short: bool
    """It seems to be the rest of the clause before, which then lacks some goals."""


def led_by_lost_clauses(findings: Sequence[Finding], subjects: Collection[str], bench: Bench) -> tuple[Finding, ...]:
    """`subjects` are the indicators of the problem's predicates."""
    program = bench.tool(Program)
    notes = [note for note in program.load(program.first_visible).notes if note.note in LOSING]
    if not (notes and findings):
        return tuple(findings)
    outline = bench.tool(Outline)
    lost = list(_lost_clauses(notes, outline.clauses))
    reaches = [outline.reach(subject) for subject in sorted(subjects)]
    led = []
    for finding in findings:
        words = set(re.findall(r"\w+", finding.query or " ".join(re.findall("`(.*?)`", finding.message))))
        asked = [reach for reach in reaches if reach.name in words] or reaches
        names = {name.lower() for reach in asked for name in reach.names} or words
        cause = next((each for each in lost if _may_cause(each, finding, names)), None)
        led.append(_led(finding, cause, bench) if cause else finding)
    return tuple(led)


def _lost_clauses(notes: Sequence[LoadNote], clauses: Sequence[SourceClause]) -> Iterator[_LostClause]:
    for note in notes:
        holding = [place for place, clause in enumerate(clauses) if clause.has(note.file, note.line)]
        if (place := min(holding, key=lambda place: _has_head(clauses[place]), default=None)) is None:
            continue
        clause = clauses[place]
        before = next((each for each in reversed(clauses[:place]) if _has_head(each)), None)
        is_rest = before is not None and before.file == clause.file and _continues(clause, before)
        # Prolog has its own definition of a built-in, which most often does what the student's would.
        names = set() if note.note == "built_in" else set(_head_names(clause))
        if before and is_rest:
            names.add(before.name.lower())
        yield _LostClause(note, clause, frozenset(names), is_rest)


def _has_head(clause: SourceClause) -> bool:
    return clause.name[:1].isalpha()


def _continues(clause: SourceClause, before: SourceClause) -> bool:
    """Whether it is a body without a head, after a rule that ends in a full stop where a comma belongs."""
    is_next = clause.first <= before.last + 1
    is_set_apart = (is_next and bool(clause.name) and not _has_head(clause)) or clause.indent > before.indent
    return is_set_apart and _has_neck(before.text) and not _has_neck(clause.text)


def _has_neck(text: str) -> bool:
    return ":-" in text or "-->" in text


def _head_names(clause: SourceClause) -> Iterator[str]:
    """A search of the text, since Prolog could not read it. Where a full stop is missing, it has several heads."""
    before = ""
    for line in filter(None, (line.partition("%")[0].rstrip() for line in clause.text.split("\n"))):
        head = HEAD.match(line)
        if head and len(head[1]) <= clause.indent and (_has_neck(line) or not before.endswith(CONTINUED)):
            yield head[2].lower()
        before = line


def _may_cause(lost: _LostClause, finding: Finding, names: Collection[str]) -> bool:
    if finding.kind in UNRELATED or lost.names.isdisjoint(names):
        return False
    if finding.kind in ONLY_BY_MORE:
        return lost.cuts_short or "!" in lost.clause.text or not NOT_MONOTONIC.isdisjoint(names)
    return True


def _led(finding: Finding, lost: _LostClause, bench: Bench) -> Finding:
    note = lost.note
    where = f"Line {note.line}" if len(bench.tool(Program).texts) == 1 else f"Line {note.line} of `{note.file}`"
    error = "a syntax error" if note.note == "syntax_error" else "an error"
    message = f"{where} has {error}, so a clause did not load. {finding.message}"
    if finding.kind == "not_defined" and note.line in finding.lines:  # its own hint is about this error
        return finding.model_copy(update={"message": message})
    return finding.model_copy(
        update={
            "message": message,
            "file": note.file,
            "lines": tuple(sorted({lost.clause.first, note.line})),
            "exhibits": (),
            "hint": f"{note.message} Mend that first.",
        }
    )
