"""The two sandboxes that the problems of a Prolog assignment share."""

import difflib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from grader.checks.base import Bench
from grader.engines.prolog import GoalFailed, Loading, Reply, Session, items, string
from grader.engines.prolog.session import LoadNote
from grader.model.errors import AuthorError, BadAssignment, GraderFault, Mistake
from grader.model.material import is_hidden
from grader.model.report import Note
from grader.model.runner import MEGABYTE
from grader.model.text import text_of

SUPPORT = "support.pl"


class ForbiddenCall(BaseModel, frozen=True):
    predicate: str
    file: str
    line: int


class Inspection(BaseModel, frozen=True):
    """What runtimes/prolog/loading/program.pl reads off a predicate's clauses."""

    defined: bool
    private: bool = False
    """Its module does not export it."""
    isolation: Literal["none", "undo", "fork"] = "none"
    isolation_when_fed: Literal["none", "undo", "fork"] = "none"
    """The same, if each query starts by resetting the streams that are read."""
    tabled: bool = False
    opaque: bool = False
    """It calls goals that are known only when it runs."""
    pure: bool = False
    """It calls nothing that could change the process, so it can be run without a fork."""
    given: bool = False
    """It names a predicate that the course supplies."""
    forbidden: tuple[ForbiddenCall, ...] = ()
    place: tuple[tuple[str, int], ...] = ()

    def when_fed(self) -> "Inspection":
        """For queries that are given input: that resets the streams, and so changes the process."""
        return self.model_copy(update={"isolation": self.isolation_when_fed, "pure": False})

    def options(self, forbid: Sequence[str] = ()) -> list[str]:
        """The options that runtimes/prolog/running/observe.pl needs to run this predicate."""
        needs = {
            "tabled": self.tabled,
            "undo": self.isolation == "undo",
            f"watch({items(forbid)})": forbid and (self.opaque or self.forbidden),
        }
        return [option for option, needed in needs.items() if needed]


class Program(Session):
    """The student's sandbox. Nothing that comes from the solution may be sent to it.

    Hidden databases are loaded in a second sandbox, so that no file carries their facts back. What the program says
    of itself, in notes, names and lines, is always taken from the first.
    """

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench.runner, bench.material, bench.program)
        self._bench = bench
        self._hidden = Session(bench.runner, bench.material, bench.program)
        self.lost_a_slot = False
        """A query that ran without a fork passed a limit, and the program had to be loaded again."""
        self.inspected: set[str] = set()
        """The indicators that the current problem has asked about."""
        self._noted: set[str | None] = set()
        self._definitions: list[dict[str, Any]] | None = None

    def visible(self, database: str | None) -> str | None:
        """The database itself, or one that can stand in for it if it is hidden."""
        return self.first_visible if is_hidden(database) else database

    @property
    def first_visible(self) -> str | None:
        return next(iter(self._loadings), self._material.visible_database)

    def load(self, database: str | None = None) -> Loading:
        if is_hidden(database):
            return replace(self._hidden.load(database), notes=self.load(self.visible(database)).notes)
        loading = super().load(database)
        if database not in self._noted:
            self._noted.add(database)
            self._bench.notes += [
                Note(kind=note.note, message=note.message, file=note.file, lines=(note.line,) if note.line else ())
                for note in loading.notes
                if note.file in self.texts and not self._is_about_own_facts(note)
            ]
        return loading

    def _is_about_own_facts(self, note: LoadNote) -> bool:
        """A database replaces a student's own facts for one run only, which needs no warning."""
        return note.note == "replaced" and any(f"`{each}`" in note.message for each in self._material.own_facts)

    def supply(self, database: str, text: str) -> None:
        (self._hidden.supply if is_hidden(database) else super().supply)(database, text)

    def call(self, goal: str, database: str | None = None, **options: Any) -> Reply:
        call = self._hidden.call if is_hidden(database) else super().call
        reply = call(goal, database, **options)
        if reply.failed:
            raise GoalFailed("the Prolog runtime failed beside a student's program.")
        return reply

    def close(self) -> None:
        self._hidden.close()
        super().close()

    def inspect(
        self, indicator: str, database: str | None = None, mentions: str = "[]", forbid: Sequence[str] = ()
    ) -> Inspection | None:
        """None if the program cannot be loaded. Call it before the predicate is run: it loads what that needs."""
        self.load(database)
        self.inspected.add(indicator)
        inspection = _inspect(self, indicator, database, mentions, forbid)
        if not inspection or not is_hidden(database):
            return inspection
        shown = self.inspect(indicator, self.visible(database), mentions, forbid) or Inspection(defined=False)
        # A forbidden call that only the hidden facts bring about is found when it runs.
        opaque = inspection.opaque or bool(inspection.forbidden)
        return inspection.model_copy(update={"place": shown.place, "forbidden": shown.forbidden, "opaque": opaque})

    def definitions(self, database: str | None) -> list[dict[str, Any]]:
        """Each predicate of the program's own files, with its place."""
        if self._definitions is None:
            reply = self.call("grader_program:definitions", self.visible(database), fork=False)
            self._definitions = list(reply.dicts())
        return self._definitions


class Reference(Session):
    """The reference engine: a sandbox with the solution and support.pl. A program's answers reach it only as text."""

    def __init__(self, bench: Bench) -> None:
        material = bench.material
        support = string(text_of(material.files.get(SUPPORT, b"")))
        super().__init__(bench.runner, material, material.solution, [f"grader_declare:load_support({support})"])

    def require_loaded(self, database: str | None = None) -> None:
        """Raises `BadAssignment` if the author's own files do not load cleanly."""
        loading = self.load(database)
        mistakes = [
            Mistake(f"solution/{note.file}" if note.file in self.texts else note.file, note.line or None, note.message)
            for note in loading.notes
            if note.level == "error"
        ]
        if loading.stopped:
            mistakes.append(Mistake("solution", None, f"The solution cannot be loaded ({loading.stopped})."))
        if mistakes:
            raise BadAssignment(mistakes)

    def inspect(self, indicator: str, database: str | None = None, mentions: str = "[]") -> Inspection:
        self.require_loaded(database)
        if inspection := _inspect(self, indicator, database, mentions, ()):
            return inspection
        raise GraderFault("the solution could not be inspected.")

    def ask(self, goal: str, database: str | None = None) -> Reply:
        """Run a goal of ours to its end. Raises `AuthorError` if it reports a mistake."""
        reply = self.call(goal, database, cpu_seconds=300, output=256 * MEGABYTE, quotes="string")
        if reply.stopped:
            raise GoalFailed(f"the reference engine stopped ({reply.stopped}).")
        if reply.records and reply.records[-1].startswith("{"):
            for record in Reply(reply.records[-1:]).dicts():
                if "mistake" in record:
                    raise _author_error(record)
        return reply


def doubts(reply: Reply) -> Iterable[str]:
    return (record["doubt"] for record in reply.dicts() if "doubt" in record)


def _inspect(
    session: Session, indicator: str, database: str | None, mentions: str, forbid: Sequence[str]
) -> Inspection | None:
    goal = f"grader_program:inspect({indicator},{mentions},{items(forbid)})"
    try:
        return Inspection.model_validate(next(session.call(goal, database, cpu_seconds=30, fork=False).dicts(), None))
    except ValidationError:
        return None


def _author_error(record: dict[str, Any]) -> AuthorError:
    nearest = difflib.get_close_matches(record["word"], [word for word in record["among"] if word != record["word"]], 1)
    message = record["mistake"] + "".join(f" Did you mean `{word}`?" for word in nearest)
    return AuthorError(message, tuple(map(str, record["key"])) if isinstance(record["key"], list) else record["key"])
