"""The statements of a student's files that may be blamed, and which of them a case runs."""

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress

from grader.checks._locating.faulty_program import CoveredCase, Unit
from grader.checks._locating.ranking import ochiai
from grader.checks.python._edits import Source, Statement
from grader.checks.python._edits.source import FUNCTIONS
from grader.engines.python.probe import Patch, Trace
from grader.model.edits import Edit, edited
from grader.model.files import Files
from grader.model.report import Finding
from grader.model.text import source_text

MOST_CHARACTERS = 150_000
"""Of all files together. They are parsed outside the sandbox, so a file past this is not searched."""
WITHOUT_BEHAVIOUR = (ast.Import, ast.ImportFrom, ast.Pass, ast.Global, ast.Nonlocal, ast.Try, ast.ClassDef)

Branch = tuple[Unit, Unit | None]
"""A statement, and the one that ran next in the same call. With itself, it stands for the statement having run."""


class Statements:
    def __init__(self, files: Files, starters: Files, target: str, cleared: Collection[str]) -> None:
        """`target` is the function that the problem calls. Those that are `cleared` have full marks."""
        self._target = target
        self.sources = _parsed(files)
        self._at: dict[tuple[str, int], Unit] = {}
        self.blamable: dict[Unit, Statement] = {}
        for path, source in self.sources.items():
            for statement in source.statements:
                unit = Unit(path, statement.node.lineno, statement.last_line)
                unit = self._at.get((path, unit.first), unit)
                self._at |= {(path, line): unit for line in unit.lines}
                if _has_behaviour(statement) and statement.function not in cleared:
                    self.blamable.setdefault(unit, statement)
        self._users = self._users_of_definitions()
        self._proven = self._helpers_of(cleared)
        handed_out = {line.strip() for path, data in starters.items() for line in source_text(path, data).split("\n")}
        self.units = sorted(self.blamable, key=lambda unit: self._prior(unit, handed_out), reverse=True)

    def covered(self, runs: Sequence[tuple[bool, Iterable[Trace]]]) -> list[CoveredCase]:
        """For each case: whether it passed, and its traces.

        A test that runs in every case can still go one way only in the failing ones. So each statement counts as
        covered where it does what is most typical of those. A helper of a function with full marks has passed that
        function's cases, so it counts as covered in every passing one.
        """
        cases = [(passed, self._branches(traces)) for passed, traces in runs]
        branches = dict.fromkeys(branch for _, taken in cases for branch in sorted(taken, key=_order))
        telling: dict[Unit, Branch] = {}
        for branch in ochiai(list(branches), cases):
            telling.setdefault(branch[0], branch)
        covered = ((passed, {unit for unit, branch in telling.items() if branch in taken}) for passed, taken in cases)
        return [CoveredCase(passed, frozenset(units | self._proven if passed else units)) for passed, units in covered]

    def patch(self, path: str, edits: Sequence[Edit]) -> Patch:
        """The top-level statements that the edits touch, with them."""
        source, splices = self.sources[path], [splice for edit in edits for splice in edit.splices]
        low, high = min(splice.start for splice in splices), max(splice.end for splice in splices)
        spans = ((_first_line(node), node.end_lineno or 0) for node in source.tree.body)
        touched = [(a, b) for a, b in spans if source.starts[a - 1] <= high and low <= source.starts[b]]
        first, last = touched[0][0], touched[-1][1]
        text, after = edited(source.text, edits), len(source.text[source.starts[last] :])
        return Patch(path, first, last, text[source.starts[first - 1] : len(text) - after])

    def code_run(self, traces: Iterable[Trace], patch: Patch | None, without: Sequence[Edit]) -> set[str]:
        """The text of the lines that ran, apart from those that some edits change. An edit renumbers lines."""
        paths, found = dict(enumerate(self.sources)), set()
        changed = {edit.line for edit in without}
        new = dict(enumerate(patch.text.split("\n"), patch.first)) if patch else {}
        for file, _, line in {jump for trace in traces for jump in trace.jumps}:
            if (path := paths.get(file)) is None:
                continue
            if patch and path == patch.path and line in new:
                found.add(new[line].strip())
            if (unit := self._at.get((path, line))) and line == unit.first and changed.isdisjoint(unit.lines):
                is_replaced = patch and path == patch.path and patch.first <= line <= patch.last
                found |= set() if is_replaced else {self.sources[path].lines[line - 1].strip()}
        return found

    def code_raising(self, finding: Finding) -> set[str]:
        """As `code_run` gives it: the statement that raises a finding's error, unless it is meant to."""
        units = {self._at.get((finding.file or "", line)) for line in finding.lines if finding.kind == "error"}
        code = {self.sources[unit.file].lines[unit.first - 1].strip() for unit in units if unit}
        return {each for each in code if not re.match(r"raise\b", each)}

    def _branches(self, traces: Iterable[Trace]) -> frozenset[Branch]:
        paths = dict(enumerate(self.sources))
        found: set[Branch] = set()
        for file, line, following in (jump for trace in traces for jump in trace.jumps):
            path = paths.get(file, "")
            unit, next_unit = self._at.get((path, line)), self._at.get((path, following))
            found.update((each, each) for each in (unit, next_unit) if each)
            if unit:
                found.add((unit, next_unit))
        run = {unit for unit, _ in found}
        return frozenset(found | {(unit, unit) for unit, users in self._users.items() if users & run})

    def _users_of_definitions(self) -> dict[Unit, set[Unit]]:
        """A constant or a default is set before the case begins, and takes part through the code that names it."""
        naming: dict[str, set[Unit]] = {}
        for unit, statement in self.blamable.items():
            for word in re.findall(r"\w+", self._text(unit)) if statement.function else ():
                naming.setdefault(word, set()).add(unit)
        return {unit: naming.get(name, set()) for unit, each in self.blamable.items() for name in _constants(each)}

    def _helpers_of(self, functions: Collection[str]) -> set[Unit]:
        """The statements of the functions and constants that these name, and so on."""
        named: dict[str | None, set[str]] = {}
        for statement in (each for source in self.sources.values() for each in source.statements):
            names = (node.id for node in statement.parents if isinstance(node, ast.Name))
            named.setdefault(statement.function, set()).update(names)
        reached, pending = {self._target}, list(functions)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += named.get(name, ())
        reached.remove(self._target)
        return {unit for unit, each in self.blamable.items() if reached & {each.function, *_constants(each)}}

    def _prior(self, unit: Unit, handed_out: Collection[str]) -> tuple[bool, float]:
        """The student's lines come before the starter's, and those that decide or compute before plain ones."""
        statement = self.blamable[unit]
        is_own = not all(line.strip() in handed_out for line in self._text(unit).split("\n"))
        operations = sum(isinstance(node, ast.Compare | ast.BinOp | ast.BoolOp) for node in statement.parents)
        decides = isinstance(statement.node, ast.If | ast.While | ast.Return)
        nearness = 1 if statement.function == self._target else 0 if statement.function else -1
        return is_own, min(operations, 3) + decides + min(statement.size, 20) / 10 + nearness

    def _text(self, unit: Unit) -> str:
        return "\n".join(self.sources[unit.file].lines[unit.first - 1 : unit.last])


def _parsed(files: Files) -> dict[str, Source]:
    sources, left = {}, MOST_CHARACTERS
    for path, data in files.items():
        if path.endswith(".py") and len(data) <= left:
            left -= len(data)
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
                sources[path] = Source(source_text(path, data))
    return sources


def _has_behaviour(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, FUNCTIONS):
        return bool(node.args.defaults)
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return not is_docstring and not isinstance(node, WITHOUT_BEHAVIOUR)


def _constants(statement: Statement) -> list[str]:
    """The names that it sets outside any function."""
    if statement.function or not isinstance(statement.node, ast.Assign):
        return []
    return [target.id for target in statement.node.targets if isinstance(target, ast.Name)]


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def _order(branch: Branch) -> tuple[object, ...]:
    return branch[0] != branch[1], branch[0], branch[1] or ()
