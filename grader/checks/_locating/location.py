"""Turns a search into what a report says: the lines of a repair, or a few suspects."""

import difflib
from collections.abc import Sequence

from grader.checks._locating.faulty_program import Candidate, Effort, FaultyProgram, Unit
from grader.checks._locating.search import Improvement, RepairSearch
from grader.model.edits import Edit, edited
from grader.model.files import Files
from grader.model.report import Finding, Location, ShownEdit
from grader.model.text import source_text
from grader.model.wording import first_lines, listed, shortened

MOST_SUSPECTS = 3
"""The units that the finding marks by itself count among them."""
MOST_IMPROVED = 2
"""So many suspects may owe their place to an edit that mends some cases, and not to coverage."""
MOST_SHOWN_LINES, WIDEST_SHOWN_LINE = 12, 200


def location_in(program: FaultyProgram, effort: Effort, finding: Finding, files: Files) -> Location | None:
    """`finding` is the problem's first, to which the location will belong."""
    search = RepairSearch(program, effort)
    if repair := search.run():
        return _of_repair(repair, source_text(repair.file, files[repair.file]))
    marked = [unit for unit in program.units if unit.file == finding.file and set(unit.lines) & set(finding.lines)]
    marked = marked if len(marked) < MOST_SUSPECTS else []
    suspects = _suspects(program, search.improvements, marked)
    return _of_suspects(suspects, are_further=bool(marked)) if suspects else None


def _suspects(program: FaultyProgram, improvements: Sequence[Improvement], marked: Sequence[Unit]) -> list[Unit]:
    """Those of one file that are not `marked` yet, the likeliest first."""
    improved = list(dict.fromkeys(each.unit for each in improvements))[:MOST_IMPROVED]
    ranked = [unit for unit in dict.fromkeys([*improved, *program.suspects(marked)]) if unit not in marked]
    return [unit for unit in ranked[: MOST_SUSPECTS - len(marked)] if unit.file == ranked[0].file]


def _of_suspects(suspects: Sequence[Unit], *, are_further: bool) -> Location:
    spans = [f"{unit.first}\N{EN DASH}{unit.last}" if unit.last > unit.first else str(unit.first) for unit in suspects]
    lines = sorted({line for unit in suspects for line in unit.lines})
    subject = f"Lines {listed(spans)} are suspects" if len(lines) > 1 else f"Line {spans[0]} is a suspect"
    subject += " too" if are_further else ""
    message = f"{subject}, going by the cases that fail and those that pass. The mistake may be elsewhere."
    return Location(kind="suspects", message=message, file=suspects[0].file, lines=tuple(lines))


def _of_repair(repair: Candidate, text: str) -> Location:
    edits = sorted(repair.edits, key=lambda edit: edit.line)
    places = list(dict.fromkeys(f"{'near' if edit.is_addition else 'on'} line {edit.line}" for edit in edits))
    if len(edits) > 1:
        message = f"Two small changes, {listed(places)}, make every case pass."
    elif edits[0].is_addition:
        message = f"Something seems to be missing {places[0]}: a small addition there makes every case pass."
    else:
        message = f"A small change {places[0]} makes every case pass."
    lines = tuple(dict.fromkeys(edit.line for edit in edits))
    shown = tuple(_shown(edit, text) for edit in edits)
    return Location(kind="repair", message=message, file=repair.file, lines=lines, edits=shown)


def _shown(edit: Edit, text: str) -> ShownEdit:
    # Only the lines around the edit are compared, since that takes quadratic time.
    start = text.rfind("\n", 0, min(splice.start for splice in edit.splices)) + 1
    after = len(text[max(splice.end for splice in edit.splices) :].partition("\n")[2])
    old, new = (each[start : len(each) - after].splitlines() for each in (text, edited(text, [edit])))
    changed = [line for line in difflib.unified_diff(old, new, n=0, lineterm="") if not line.startswith("@@")][2:]
    lines = [shortened(f"{line[0]} {line[1:]}", WIDEST_SHOWN_LINE) for line in changed]
    diff = "\n".join(first_lines(lines, MOST_SHOWN_LINES))
    return ShownEdit(kind=edit.kind, subject=edit.subject, line=edit.line, diff=diff)
