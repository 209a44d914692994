"""Checks made before any call: the program loads, defines the predicates, and calls nothing forbidden."""

from collections.abc import Iterable, Sequence

from grader.checks.base import Bench
from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.messages import forbidden
from grader.checks.prolog._shared.not_defined import not_defined, not_loaded
from grader.checks.prolog._shared.sessions import Program
from grader.engines.prolog import items
from grader.model.report import Finding


class Precheck:
    """The faults that inspecting a program's clauses reveals."""

    def __init__(self, bench: Bench, subjects: Iterable[Declaration], database: str | None) -> None:
        self.fatal: Finding | None = None
        """A fault that costs the whole problem."""
        self.missing: dict[str, Finding] = {}
        """By the predicate's indicator."""
        self.file = bench.material.submit[0]
        self._watched: Sequence[str] = ()
        program = bench.tool(Program)
        if program.load(database).stopped:
            self.fatal = not_loaded(program, database)
        for subject in () if self.fatal else subjects:
            inspection = program.inspect(subject.indicator, database, subject.mentions, subject.forbid)
            if not inspection:
                self.fatal = not_loaded(program, database)
            elif not inspection.defined:
                self.missing[subject.indicator] = not_defined(program, subject, database)
            else:
                self.file = next((file for file, _ in inspection.place), self.file)
                self._watched = subject.forbid if inspection.opaque else self._watched
                for use in inspection.forbidden[:1]:
                    self.fatal = self.fatal or forbidden(f"`{subject.shown}`", use)

    @property
    def faults(self) -> tuple[Finding, ...]:
        return (self.fatal,) if self.fatal else tuple(self.missing.values())

    @property
    def watch(self) -> str:
        """The forbidden predicates that only running can reveal, as a Prolog list."""
        return items(self._watched)
