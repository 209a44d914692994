"""One program in one sandbox, loaded once for each database."""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from grader.engines.prolog.data_files import data_files
from grader.engines.prolog.heads import defined_names
from grader.engines.prolog.job import job
from grader.engines.prolog.outcomes import FIELD
from grader.engines.prolog.syntax import atom, indicators, items, string
from grader.model.errors import GraderFault
from grader.model.files import Files, is_attachment
from grader.model.material import Material
from grader.model.runner import MEGABYTE, Process, Runner, Stopped
from grader.model.text import text_of

RECORD = "\x1e"
END = b"\x1d"
MOST_SLOTS = 8
LOAD_SECONDS = 8
SECONDS_PER_MEGABYTE = 20
MOST_SKIPPED = 4
"""Directives that may each end a sandbox before the program counts as one that does not load."""
LONGEST_INTEGER = 40
"""In characters. A longer one in a reply is read as the start of its text."""
UNSTORABLE = re.compile(r"\\\\|(\\ud[89ab]..\\ud[c-f]..)|(\\u0000|\\ud[89a-f]..)", re.IGNORECASE)
"""The second group matches JSON's escapes for NUL and for half a surrogate pair, which no database stores."""

Quotes = Literal["string", "codes", "chars", "atom"]
"""The values of the flag `double_quotes`."""


class GoalFailed(GraderFault):
    """A goal of the runtime failed, raised an error or passed a limit."""


@dataclass(frozen=True)
class Reply:
    records: list[str]
    rest: str = ""
    """The start of a record that was never finished."""
    stopped: str | None = None
    """Why the sandbox or its slot is gone: a `Reason`, or `crash`."""
    failed: bool = False
    """The crash was that of our own goal, which failed or raised an error."""

    def dicts(self) -> Iterator[dict[str, Any]]:
        """The records that are JSON objects. From a student's sandbox they may hold anything."""
        for record in self.records:
            if record.startswith("{"):
                with suppress(ValueError, RecursionError):
                    storable = UNSTORABLE.sub(lambda found: "\ufffd" if found[2] else found[0], record)
                    yield json.loads(storable, parse_int=_integer)

    def fields(self) -> Iterator[list[str]]:
        return (record.split(FIELD)[1:] for record in self.records if record.startswith(FIELD))


def _integer(text: str) -> int | str:
    return int(text) if len(text) <= LONGEST_INTEGER else f"{text[:LONGEST_INTEGER]}…"


class Syntax(BaseModel, frozen=True):
    """How the toplevel reads a query once the program has loaded."""

    quotes: Quotes = "string"
    own_syntax: bool = False
    """The program changes operators, or other flags of the reader."""


class LoadNote(BaseModel, frozen=True):
    note: str
    level: str
    file: str
    line: int
    message: str


@dataclass(frozen=True)
class Loading:
    notes: tuple[LoadNote, ...]
    stopped: str | None
    """Why the program could not be loaded at all."""
    syntax: Syntax = Syntax()  # noqa: RUF009 - immutable


class Session:
    """`afterwards` are goals that run in each slot once the program is loaded."""

    def __init__(self, runner: Runner, material: Material, program: Files, afterwards: Sequence[str] = ()) -> None:
        self.texts = {name: text_of(data) for name, data in program.items() if not is_attachment(name)}
        self._runner = runner
        self._material = material
        self._afterwards = afterwards
        self._supplied: dict[str, str] = {}
        self._data = data_files(material)
        self._process: Process | None = None
        self._slots: dict[str | None, int] = {}
        self._is_solution = program == material.solution
        self._current = self._made = self._number = 0
        self._skipped: list[tuple[str, int]] = []
        self._loadings: dict[str | None, Loading] = {}

    def supply(self, database: str, text: str) -> None:
        """Make a database known that is no file of the assignment."""
        self._supplied[database] = text

    def load(self, database: str | None = None) -> Loading:
        if database not in self._loadings:
            self._enter(database)
        return self._loadings[database]

    def call(
        self,
        goal: str,
        database: str | None = None,
        *,
        cpu_seconds: float = 10,
        output: int = 16 * MEGABYTE,
        fork: bool = True,
        quotes: Quotes | None = None,
    ) -> Reply:
        """Run a goal of the runtime, by default in a fork that is then thrown away.

        Double quotes in it mean `quotes`, by default what they mean to the program.
        """
        if stopped := self._enter(database):
            return Reply([], stopped=stopped)
        return self._request(f"{'forked' if fork else 'here'}(({goal}))", cpu_seconds, output, quotes)

    def close(self) -> None:
        self._end_process()

    def _end_process(self) -> None:
        if self._process:
            self._process.close()
        self._process = None
        self._slots.clear()

    def _enter(self, database: str | None) -> str | None:
        """Make the database's slot the one that reads requests, or say why that cannot be."""
        if database in self._slots and self._current != self._slots[database]:
            self._switch(self._slots[database])
        if database in self._slots:
            return None
        if database in self._loadings and self._loadings[database].stopped:
            return self._loadings[database].stopped
        while True:
            self._new_slot()
            reply = self._load(database)
            directive = _open_directive(reply)
            if not reply.stopped or not directive or len(self._skipped) >= MOST_SKIPPED:
                break
            self._skipped.append(directive)
        self._loadings.setdefault(database, Loading(tuple(_notes(reply)), reply.stopped, _syntax(reply)))
        if not reply.stopped:
            self._slots[database] = self._current
        return reply.stopped

    def _new_slot(self) -> None:
        if self._process:
            self._made += 1
            self._switch(self._made)
        if not self._process:
            sources = (*self.texts.values(), *self._afterwards, *map(self._text, self._material.given))
            clpfd = any("clpfd" in text for text in sources)
            self._process = self._runner.start(job(self._runner, self._material.dialect, clpfd=clpfd))
            self._current = self._made = self._number = 0
            if stopped := self._request(None, LOAD_SECONDS, MEGABYTE).stopped:
                raise GraderFault(f"the Prolog runtime stopped before it had a program ({stopped}).")

    def _switch(self, slot: int) -> None:
        crowded = len(self._slots) >= MOST_SLOTS and slot not in self._slots.values()
        if crowded:
            self._slots = {database: own for database, own in self._slots.items() if own != self._current}
        self._request(f"next({slot},{'drop' if crowded else 'keep'})", LOAD_SECONDS, MEGABYTE)
        self._current = slot

    def _load(self, database: str | None) -> Reply:
        material = self._material
        given = {path: self._text(path) for path in (*material.given, *filter(None, [database]))}
        absent = {*material.databases, *(f"given/{path}" for path in material.folder("given"))} - set(given)
        arguments = (
            items(f"{atom(path)}-{string(text)}" for path, text in given.items()),
            items(indicators(material.extends)),
            items(map(atom, sorted(absent))),
            items(map(atom, sorted(self._helpers(given.values())))),
            items(f"{atom(name)}-{string(text)}" for name, text in self.texts.items() if name not in self._data),
            items(atom(name) for name in material.submit if name in self.texts),
            items(f"{atom(name)}-{line}" for name, line in self._skipped),
        )
        unsaved = {} if self._made else self._data  # the slots of a sandbox share its folder
        data = items(f"{atom(path)}-{string(text)}" for path, text in unsaved.items())
        goals = (f"grader_load:save_files({data})", f"grader_load:load({','.join(arguments)})", *self._afterwards)
        request = f"here(({','.join(goals)}))"
        return self._request(request, LOAD_SECONDS + SECONDS_PER_MEGABYTE * len(request) / MEGABYTE, 16 * MEGABYTE)

    def _helpers(self, given: Collection[str]) -> set[str]:
        """Names that the given files use and the program defines, though the course does not ask for them."""
        words = {word for text in given for word in re.findall(r"\w+", text)}
        shared = words and words & defined_names(self.texts.values())
        return shared and shared - defined_names([*given, *map(text_of, self._material.solution.values())])

    def _text(self, path: str) -> str:
        return self._supplied.get(path) or text_of(self._material.files[path])

    def _request(self, request: str | None, cpu_seconds: float, output: int, quotes: Quotes | None = None) -> Reply:
        assert self._process
        stopped: str | None = None
        data = None
        try:
            self._process.allow(cpu_seconds=cpu_seconds, output=output)
            if request:
                self._number += 1
                self._process.send(f"{self._number}-{quotes or 'program'}.\n{request}.\n".encode(errors="replace"))
            data = self._process.receive(END)
            # Without the number, a forged end would shift every later reply by one.
            if self._process.receive() != b"%d" % self._number:
                stopped = "crash"
        except Stopped as stop:
            data = self._process.unread() if data is None else data
            stopped = stop.reason
        *records, rest = data.replace(b"\0", b"\xff").decode(errors="replace").split(RECORD)
        failure = records.pop() if records and records[-1].startswith(f"{FIELD}!") else None
        if failure and not self._is_solution:
            stopped = "crash"  # any other program may have broken the runtime, or written this record itself
        if stopped:
            self._end_process()
        if failure and self._is_solution:
            raise GoalFailed(f"the Prolog runtime failed: {failure[2:500]}")
        return Reply(records, rest, stopped, failed=bool(failure))


def _notes(reply: Reply) -> Iterator[LoadNote]:
    for record in reply.dicts():
        if "note" in record:
            with suppress(ValidationError):
                yield LoadNote.model_validate(record)


def _syntax(reply: Reply) -> Syntax:
    for record in reply.dicts():
        if "quotes" in record:
            with suppress(ValidationError):
                return Syntax.model_validate(record)
    return Syntax()


def _open_directive(reply: Reply) -> tuple[str, int] | None:
    """The innermost directive that began and did not end."""
    running: list[tuple[str, int]] = []
    for record in reply.dicts():
        match record:
            case {"begin": [str(name), int(line)]}:
                running.append((name, line))
            case {"end": _}:
                running = running[:-1]
    return running[-1] if running else None
