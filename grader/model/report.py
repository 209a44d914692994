"""What grading says about one submission. docs/reference/report.md describes the JSON form."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from grader.model.wording import shortened

SCORE_DIGITS = 10
"""Enough to lose nothing, and few enough that 0.1 + 0.2 points are 0.3."""


class Value(BaseModel):
    """An immutable record with a JSON form."""

    model_config = ConfigDict(frozen=True)


class Picture(Value):
    """Something to draw; `grader.render.pictures.<shape>` knows how."""

    shape: str
    data: dict[str, Any]


class Exhibit(Value):
    """A piece of evidence under a finding. `text` is preformatted, and says all that the picture shows."""

    title: str
    text: str
    language: Literal["prolog", "python"] | None = None
    picture: Picture | None = None


class InputText(Value):
    """What a query reads: a file, or else standard input."""

    text: str
    file: str | None = None

    @property
    def title(self) -> str:
        return f"The file `{self.file}`" if self.file else "Standard input"


def query_with_inputs(query: str, inputs: Sequence[InputText] | None) -> str:
    """The query on one line, with the start of what it reads as a comment."""
    read = [
        f"{each.file or 'input'}: {shortened(' '.join(each.text.split()), 200) or '(empty)'}" for each in inputs or ()
    ]
    return " % ".join([query, *read])


class CellLine(Value):
    """Where one of a remark's `lines` lies in the notebook that the program was made from."""

    cell: int
    line: int


class Note(Value):
    """A remark that costs nothing. In `message`, backticks mark code."""

    kind: str
    message: str
    file: str | None = None
    lines: tuple[int, ...] = ()
    cells: tuple[CellLine, ...] | None = None


class ShownEdit(Value):
    """One edit of a repair. It is for staff alone: it would give a student the answer."""

    kind: str
    subject: str
    line: int
    diff: str


class Location(Value):
    """Where the mistake is: the lines on which edits made every case pass, or else a few suspects."""

    kind: Literal["repair", "suspects"]
    message: str
    file: str
    lines: tuple[int, ...]
    cells: tuple[CellLine, ...] | None = None
    edits: tuple[ShownEdit, ...] | None = None


class Finding(Value):
    """A fault that costs points. In `message` and `hint`, backticks mark code."""

    kind: str
    message: str
    query: str | None = None
    inputs: tuple[InputText, ...] | None = None
    database: str | None = None
    mode: str | None = None
    expected: str | None = None
    actual: str | None = None
    file: str | None = None
    lines: tuple[int, ...] = ()
    cells: tuple[CellLine, ...] | None = None
    exhibits: tuple[Exhibit, ...] = ()
    hint: str | None = None
    location: Location | None = None

    @property
    def is_runaway(self) -> bool:
        """Whether the program was stopped before its end, in a loop or not."""
        return self.kind in ("no_termination", "too_slow")

    def is_caused_by(self, note: Note) -> bool:
        return note.message in (self.hint or "") and note.file == self.file and set(note.lines) <= set(self.lines)

    def located(self, location: Location) -> Self:
        """With the location, whose lines join its own unless those are in another file."""
        if self.lines and self.file not in (None, location.file):
            return self.model_copy(update={"location": location})
        lines = tuple(sorted({*self.lines, *location.lines}))
        places = dict(zip(self.lines, self.cells or (), strict=False))
        places |= zip(location.lines, location.cells or (), strict=False)
        cells = tuple(places[line] for line in lines if line in places) or None
        return self.model_copy(update={"location": location, "file": location.file, "lines": lines, "cells": cells})


class Part(Value):
    """One share of a problem's points: a mode, a tier, a test or a condition. `credit` runs from 0 to 1."""

    name: str
    credit: float
    cases: int = 0
    query: str | None = None
    fails_on: str | None = None


class ProblemReport(Value):
    id: str
    score: float
    max_score: float
    cases: int
    findings: tuple[Finding, ...] = ()
    notes: tuple[Note, ...] = ()
    parts: tuple[Part, ...] = ()
    scoring: str | None = None
    hidden: bool = False
    bonus: Literal[True] | None = None
    """Its score counts toward the report's, and its `max_score` does not."""

    @property
    def can_be_located(self) -> bool:
        """Whether it has a fault of its own, in code that runs."""
        is_elsewhere = any(note.kind == "through_another_problem" for note in self.notes)
        return bool(self.findings) and self.findings[0].kind not in ("not_defined", "forbidden") and not is_elsewhere


class Report(Value):
    format: Literal[1] = 1
    submission: str
    score: float
    max_score: float
    problems: tuple[ProblemReport, ...]
    notes: tuple[Note, ...] = ()

    @classmethod
    def of(cls, submission: str, problems: Sequence[ProblemReport], notes: Sequence[Note]) -> Self:
        """With the totals of these problems."""
        return cls(
            submission=submission,
            score=round(math.fsum(problem.score for problem in problems), SCORE_DIGITS),
            max_score=round(math.fsum(problem.max_score for problem in problems if not problem.bonus), SCORE_DIGITS),
            problems=tuple(problems),
            notes=tuple(notes),
        )

    @property
    def has_findings(self) -> bool:
        return any(problem.findings for problem in self.problems)

    @property
    def has_full_marks(self) -> bool:
        """Bonus problems aside."""
        return not any(problem.findings for problem in self.problems if not problem.bonus)

    @property
    def free_notes(self) -> tuple[Note, ...]:
        """The notes on the files, without those that a finding gives as its cause: these did cost points."""
        findings = [finding for problem in self.problems for finding in problem.findings]
        return tuple(note for note in self.notes if not any(finding.is_caused_by(note) for finding in findings))

    def released(self) -> Self:
        """With no problem called hidden."""
        problems = tuple(problem.model_copy(update={"hidden": False}) for problem in self.problems)
        return self.model_copy(update={"problems": problems})

    def without_hidden(self) -> Self:
        """What a student sees before grades are released: not even the total tells of a hidden problem."""
        return self.of(self.submission, [problem for problem in self.problems if not problem.hidden], self.notes)

    def located(self, locations: Mapping[str, Location], *, with_edits: bool = False) -> Self:
        """With each problem's location on its first finding. Only a report for staff may be `with_edits`."""
        problems = []
        for problem in self.problems:
            if location := locations.get(problem.id):
                first = problem.findings[0].located(
                    location if with_edits else location.model_copy(update={"edits": None})
                )
                problem = problem.model_copy(update={"findings": (first, *problem.findings[1:])})
            problems.append(problem)
        return self.model_copy(update={"problems": tuple(problems)})

    def as_json(self) -> str:
        """One line, without the keys that have no value."""
        return self.model_dump_json(exclude_none=True)
