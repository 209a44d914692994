"""The calls that a solution and its docstrings make of its functions. The solution runs only in the sandbox."""

import ast
import doctest
import random
import re
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any, Literal, NamedTuple

from grader.authoring.drafting.python.solution import Solution, parameters_of, raised_by
from grader.checks.python._shared.author_code import first_opaque
from grader.checks.python._shared.notation import call, source
from grader.engines.python import Call, Session
from grader.model.files import Files
from grader.model.runner import Runner

STEPS = 6_000_000
CALLS = 100_000
"""For one round of scripts, which share them. A search is cut off when it has made its share."""
MANY = 20
"""A function with so many calls needs no more."""
TRIES = 60
KEPT = 1000
"""Calls of each function from one round."""

Origin = Literal["written", "nested", "tried"]
"""The author wrote the call; the solution made it; or it was put together from the values of other calls."""


class Recorded(NamedTuple):
    arguments: tuple[Any, ...]
    origin: Origin
    raised: str
    result: Any
    has_changed_arguments: bool


def recorded_calls(solution: Solution, files: Files, file: str, runner: Runner) -> dict[str, list[Recorded]]:
    """For each function, distinct calls with plain arguments that end with a result or an exception of its own."""
    with closing(Session(runner, files, [file])) as session:
        recording = _Recording(solution, session)
        entries = [name for name in solution.functions if solution.is_entry(name)]
        recording.run(list(_written(solution)), "written")
        for _ in range(2):  # a search from the start yields the values for the second round
            recording.run(list(recording.untried_calls(entries)), "tried")
        helpers = [name for name in solution.functions if name not in entries]
        recording.run(list(recording.untried_calls(helpers)), "tried", is_nested_kept=False)
    return {name: recording.calls_of(name) for name in solution.functions}


class _Recording:
    def __init__(self, solution: Solution, session: Session) -> None:
        self._solution, self._session = solution, session
        self._rng = random.Random(3)
        self._calls: dict[str, dict[str, Recorded]] = {name: {} for name in solution.functions}
        self._values: dict[str, dict[str, Any]] = {}
        """By the name of a parameter, the values that it has had."""
        self._tried: set[str] = set()

    def run(self, scripts: list[list[str]], origin: Origin, *, is_nested_kept: bool = True) -> None:
        cases = [(statements, CALLS // len(scripts), 1 + KEPT // len(scripts)) for statements in scripts]
        outcomes = self._session.run(Call("recorded", None, list(self._calls)), cases, STEPS) if cases else []
        for outcome in outcomes:
            records = outcome if type(outcome) is list else []
            # The outermost calls come first, since their values show the shape that students are to expect.
            for name, arguments, is_nested, *ending in sorted(records, key=lambda record: record[2]):
                if is_nested_kept or not is_nested:
                    self._add(name, Recorded(arguments, "nested" if is_nested else origin, *ending))

    def untried_calls(self, names: list[str]) -> Iterator[list[str]]:
        """Scripts for functions with few calls, or that may refuse an input. Values go by their parameter's name."""
        for name in names:
            function = self._solution.functions[name]
            if len(self._trusted(name)) >= MANY and not raised_by(function):
                continue
            choices = [self._choices(parameter) for parameter in parameters_of(function)]
            for _ in range(TRIES if all(choices) else 0):
                text = f"{name}({', '.join(map(self._rng.choice, choices))})"
                if text not in self._tried:
                    self._tried.add(text)
                    yield [text]

    def calls_of(self, name: str) -> list[Recorded]:
        """A tried call may be outside the task, so it counts only if it is refused, or if the solution made none."""
        calls = list(self._calls[name].values())
        if sum(each.origin == "nested" for each in calls) < MANY:
            return calls
        return [each for each in calls if each.origin != "tried" or each.raised]

    def _trusted(self, name: str) -> list[Recorded]:
        return [each for each in self._calls[name].values() if each.origin != "tried"]

    def _choices(self, parameter: str) -> list[str]:
        """Failing any value: the constants that are named after it, and what functions without parameters return."""
        if known := self._values.get(parameter):
            return list(known)
        constants = [name for name in self._solution.assigned if parameter.lower() in name.lower().split("_")]
        starts = (each.result for calls in self._calls.values() for each in calls.values() if not each.arguments)
        return constants or [source(each) for each in starts if isinstance(each, list | tuple | dict | set)]

    def _add(self, name: str, recorded: Recorded) -> None:
        function = self._solution.functions[name]
        if first_opaque(recorded.arguments) or recorded.raised not in ("", *raised_by(function)):
            return
        arguments = list(recorded.arguments)
        for place, parameter in enumerate(parameters_of(function)[: len(arguments)]):
            values = self._values.setdefault(parameter, {})
            if recorded.origin == "nested" and values:
                arguments[place] = _shaped_like(arguments[place], next(iter(values.values())))
            if not recorded.raised:
                values.setdefault(source(arguments[place]), arguments[place])
        text = call(name, *arguments)
        if recorded.origin == "written" or text not in self._calls[name] or self._calls[name][text].origin == "tried":
            self._calls[name][text] = recorded._replace(arguments=tuple(arguments))


def _shaped_like(value: Any, model: Any) -> Any:
    """A solution may turn lists into tuples for a cache of its own, which students need not expect."""
    if isinstance(value, tuple) and isinstance(model, list):
        return [_shaped_like(item, model[0] if model else None) for item in value]
    return value


def _written(solution: Solution) -> Iterator[list[str]]:
    """Scripts: each docstring's examples, the code that tries the file out, and the functions without parameters."""
    for text in filter(None, [ast.get_docstring(solution.tree), *map(ast.get_docstring, solution.functions.values())]):
        examples = []
        with suppress(ValueError):  # it is not indented as a doctest
            examples = [example.source for example in doctest.DocTestParser().get_examples(text)]
        if statements := [*examples, *_calls_in_prose(text, solution)]:
            yield statements
    if solution.demonstration:
        yield [ast.unparse(statement) for statement in solution.demonstration]
    yield from ([f"{name}()"] for name, function in solution.functions.items() if not parameters_of(function))


def _calls_in_prose(text: str, solution: Solution) -> Iterator[str]:
    """As in "`median([1, 5, 2])` is 2"."""
    for start in re.finditer(r"\b(\w+)\(", text):
        ends = re.finditer(r"\)", text[start.end() :]) if start[1] in solution.functions else ()
        for end in ends:
            written = text[start.start() : start.end() + end.end()]
            with suppress(SyntaxError, ValueError):
                ast.parse(written, mode="eval")
                yield written
                break
