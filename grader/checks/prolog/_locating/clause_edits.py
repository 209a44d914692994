"""The edits of a student's clause, from runtimes/prolog/editing/repairs.pl, and the changes that they make to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from grader.checks._locating.faulty_program import Candidate
from grader.checks.prolog._shared.outline import SourceClause
from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog import atom, items, string
from grader.model.edits import Edit, Splice, edited
from grader.model.runner import MEGABYTE

SECONDS = 2
LONGEST_KIND = 60
APART = (" ", "\t", "\n", "(", "[", ",")


def edits_of(clause: SourceClause, program: Program, database: str | None) -> list[Edit]:
    """Of two that give the same text, the likelier."""
    goal = f"catch(ignore(grader_repairs:repairs({atom(clause.file)},{clause.start})),_,true)"
    reply = program.call(goal, database, cpu_seconds=SECONDS, output=4 * MEGABYTE)
    edits = []
    for fields in reply.fields():
        with suppress(ValueError):
            edits.append(_edit(clause, fields))
    by_text: dict[str, Edit] = {}
    for edit in sorted(edits, key=lambda edit: -edit.likelihood):
        by_text.setdefault("".join(_text(clause, [edit]).split()), edit)
    by_text.pop("".join(clause.text.split()), None)
    return list(by_text.values())


def _edit(clause: SourceClause, fields: list[str]) -> Edit:
    """Raises `ValueError`, since the program's own process wrote the fields."""
    kind, likelihood, adds, *rest = fields
    triples = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    splices = tuple(Splice(int(start), int(end), text) for start, end, text in triples)
    if not all(clause.start <= start <= end <= clause.start + len(clause.text) for start, end, _ in splices):
        raise ValueError(splices)
    splices = tuple(_tidied(splice, clause) for splice in splices)
    line = clause.first + clause.text.count("\n", 0, min(splices).start - clause.start)
    kind, chance = kind[:LONGEST_KIND], min(1, max(0, float(likelihood)))
    return Edit(
        f"{clause.name}: {kind}", clause.name, line, splices, kind, likelihood=chance, is_addition=adds == "true"
    )


def _tidied(splice: Splice, clause: SourceClause) -> Splice:
    """Without the blanks that would keep its text from joining a neighbour, where that cannot happen."""
    before, after, text = (
        clause.text[: splice.start - clause.start],
        clause.text[splice.end - clause.start :],
        splice.text,
    )
    text = text.lstrip(" ") if before.endswith(APART) else text
    return splice._replace(text=text.rstrip(" ") if after[:1].isspace() else text)


def changes(candidate: Candidate, clauses: Sequence[SourceClause]) -> str:
    """As runtimes/prolog/editing/trials.pl takes them."""
    return items(_changes(candidate, [clause for clause in clauses if clause.file == candidate.file]))


def _changes(candidate: Candidate, clauses: Sequence[SourceClause]) -> Iterator[str]:
    for place, clause in enumerate(clauses):
        end = clause.start + len(clause.text)
        if edits := [edit for edit in candidate.edits if clause.start <= edit.splices[0].start < end]:
            nth = sum((each.first, each.indicator) == (clause.first, clause.indicator) for each in clauses[: place + 1])
            yield f"change({clause.indicator},{atom(clause.file)},{clause.first},{nth},{string(_text(clause, edits))})"


def _text(clause: SourceClause, edits: Sequence[Edit]) -> str:
    def within(edit: Edit) -> Edit:
        splices = (Splice(start - clause.start, end - clause.start, text) for start, end, text in edit.splices)
        return replace(edit, splices=tuple(splices))

    return edited(clause.text, map(within, edits))
