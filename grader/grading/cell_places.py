"""Words a report on a notebook by its cells, since its student has never seen the lines of the program made from it."""

import re
from collections.abc import Mapping
from typing import TypeVar

from grader.model.cells import Place, described, places
from grader.model.files import Files, is_attachment
from grader.model.report import CellLine, Exhibit, Finding, Location, Note, Report
from grader.model.text import source_text

Remark = TypeVar("Remark", Finding, Note, Location)
Notebooks = Mapping[str | None, Mapping[int, Place]]

_LINES = re.compile(r"\b([Ll])ines? (\d{1,9}(?:(?:–|, | and )\d{1,9})*)")
_FRAME = re.compile(r"^(?P<file>.{1,200}?), line (?P<line>\d{1,9})(?=:)", re.MULTILINE)
_CLAUSE = re.compile(r"\bline (\d{1,9})\b")


def notebooks_in(files: Files) -> Notebooks:
    """The places of the lines in each file that was made from a notebook. A remark without a file is on the first."""
    texts = {name: source_text(name, data) for name, data in files.items() if b"[cell " in data[:20]}
    found: dict[str | None, Mapping[int, Place]] = {name: places(text.split("\n")) for name, text in texts.items()}
    first = next((name for name in files if not is_attachment(name)), None)
    return {name: own for name, own in {**found, None: found.get(first, {})}.items() if own}


def placed_by_cell(report: Report, files: Files) -> Report:
    if not (notebooks := notebooks_in(files)):
        return report
    problems = [
        problem.model_copy(
            update={
                "findings": tuple(placed(each, notebooks) for each in problem.findings),
                "notes": tuple(placed(each, notebooks) for each in problem.notes),
            }
        )
        for problem in report.problems
    ]
    return Report.of(report.submission, problems, [placed(each, notebooks) for each in report.notes])


def placed(remark: Remark, notebooks: Notebooks) -> Remark:
    """Only a number that is one of the remark's own lines is reworded: another may be a line of some output."""
    own = notebooks.get(remark.file, {})
    lines = [line for line in remark.lines if line in own]

    def reworded(found: re.Match[str]) -> str:
        spans = [(int(first), int(last or first)) for first, last in re.findall(r"(\d+)(?:–(\d+))?", found[2])]
        if not all(end in lines for span in spans for end in span):
            return found[0]
        text = described([own[line] for line in lines if any(first <= line <= last for first, last in spans)])
        return text.capitalize() if found[1] == "L" else text

    changes: dict[str, object] = {"message": _LINES.sub(reworded, remark.message)}
    if lines:
        changes["cells"] = tuple(CellLine(cell=own[line].cell, line=own[line].line) for line in lines)
    if isinstance(remark, Finding):
        changes["hint"] = remark.hint and _LINES.sub(reworded, remark.hint)
        changes["exhibits"] = tuple(_exhibit(each, remark.file, notebooks) for each in remark.exhibits)
    return remark.model_copy(update=changes)


def _exhibit(exhibit: Exhibit, file: str | None, notebooks: Notebooks) -> Exhibit:
    """A Python traceback names each line's file, and a Prolog proof only the lines of its clauses."""

    def frame(found: re.Match[str]) -> str:
        place = notebooks.get(found["file"], {}).get(int(found["line"]))
        return f"{found['file']}, {place}" if place else found[0]

    def clause(found: re.Match[str]) -> str:
        return str(notebooks.get(file, {}).get(int(found[1]), found[0]))

    is_python = (file or ".py").endswith(".py")
    return exhibit.model_copy(
        update={"text": _FRAME.sub(frame, exhibit.text) if is_python else _CLAUSE.sub(clause, exhibit.text)}
    )
