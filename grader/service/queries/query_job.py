"""Runs one query on a program and, for staff, on the solution too. Each has a sandbox of its own."""

import time
from typing import Any

from grader import checks
from grader.checks.base import Bench
from grader.model.files import Files
from grader.model.material import Material
from grader.model.query import Query
from grader.model.report import InputText, Note, Value
from grader.model.runner import Runner, checkpoint, with_checkpoint
from grader.model.text import source_bytes
from grader.model.wording import shortened
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.storage.files import load_files
from grader.storage.tables.assignments import AssignmentVersion
from grader.storage.tables.submissions import Submission

MOST_SECONDS = 30
"""For loading a program and asking it. The query itself has a smaller budget."""
LONGEST_ANSWER = 25_000
MOST_NOTES = 10
WITHOUT_HIDDEN_FILE = Note(
    kind="missing_file",
    message="Grading also loads a file of the course's that you cannot read. This query ran without it.",
)


class Asked(Value):
    """A job's arguments. The program is a submission, or else `texts`."""

    version: int
    query: str
    database: str = ""
    inputs: tuple[InputText, ...] = ()
    submission: int | None = None
    texts: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    as_student: bool = False
    """The sandbox gets only what students can read, and the solution is not asked."""

    @property
    def typed(self) -> Query:
        return Query(text=self.query, database=self.database or None, inputs=self.inputs)


class Answer(Value):
    """A job's result."""

    submission: str
    """What the program says, whether or not it was handed in."""
    solution: str | None = None
    notes: tuple[Note, ...] = ()
    """On loading the program."""


class _TimeUp(BaseException):
    """No `Exception`, so that no check takes it for a program's fault."""


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    asked = Asked.model_validate(arguments)
    files: Files = {name: source_bytes(name, text) for name, text in asked.texts.items()}
    with service.read() as session:
        material = load_version(session, session.get_one(AssignmentVersion, asked.version)).material
        if asked.submission:
            files = load_files(session, session.get_one(Submission, asked.submission).files)
    query = asked.typed
    allowed = material.public() if asked.as_student else material
    said, notes = _ask(allowed, files, service.runner, query)
    if allowed.given != material.given:
        notes.insert(0, WITHOUT_HIDDEN_FILE)
    right = None if asked.as_student else _ask(material, material.solution, service.runner, query)[0]
    return Answer(submission=said, solution=right, notes=tuple(notes[:MOST_NOTES])).model_dump(mode="json")


def _ask(material: Material, program: Files, runner: Runner, query: Query) -> tuple[str, list[Note]]:
    workers_checkpoint, ends = checkpoint.get(), time.monotonic() + MOST_SECONDS

    def stop_when_late() -> None:
        workers_checkpoint()
        if time.monotonic() > ends:
            raise _TimeUp

    with Bench(material, program, runner) as bench, with_checkpoint(stop_when_late):
        try:
            said = checks.steps(material.language).ask(bench, query)
        except _TimeUp:
            said = f"… (stopped after {MOST_SECONDS} seconds)"
    # A program can print NUL, half a surrogate pair or a terminal's escape codes.
    printable = (each if each.isprintable() or each in "\n\t" else "\N{REPLACEMENT CHARACTER}" for each in said)
    return shortened("".join(printable), LONGEST_ANSWER), bench.notes
