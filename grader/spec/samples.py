"""Submissions with known verdicts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.model.errors import BadAssignment, Mistake
from grader.model.files import Files
from grader.model.text import text_of
from grader.model.wording import suggestion
from grader.spec.assignment import Assignment

EXPECT = re.compile(r"\s*(?:%+|#+|/?\*+)\s*expect\s*:(.*?)(?:\*/)?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Expectation:
    problem: str
    verdict: str
    """`right`, `wrong`, or a kind of finding."""
    file: str
    line: int


@dataclass(frozen=True)
class Sample:
    name: str
    """Its path in the assignment: `samples/red_cut.pl`."""
    files: Files
    expectations: tuple[Expectation, ...]


def samples_of(assignment: Assignment) -> list[Sample]:
    """Each file or folder in samples/. Raises `BadAssignment` for `expect:` lines that mean nothing."""
    grouped: dict[str, dict[str, bytes]] = {}
    for path, data in sorted(assignment.material.folder("samples").items()):
        grouped.setdefault(path.partition("/")[0], {})[path] = data

    mistakes: list[Mistake] = []
    samples = []
    for name, files in grouped.items():
        stated = [each for path, data in files.items() for each in _stated(f"samples/{path}", data, assignment)]
        mistakes += [each for each in stated if isinstance(each, Mistake)]
        expectations = tuple(each for each in stated if isinstance(each, Expectation))
        inside = {path.removeprefix(f"{name}/"): data for path, data in files.items()}
        samples.append(Sample(f"samples/{name}", inside, expectations))
    if mistakes:
        raise BadAssignment(mistakes)
    return samples


def _stated(file: str, data: bytes, assignment: Assignment) -> Iterator[Expectation | Mistake]:
    for number, line in enumerate(text_of(data).split("\n"), start=1):
        if not (found := EXPECT.fullmatch(line)):
            continue
        match found[1].split():
            case [problem, _] if problem in assignment.problems and assignment.problems[problem].by_hand:
                yield Mistake(file, number, f"`{problem}` is marked by hand, so it has no verdict. Remove this line.")
            case [problem, verdict] if problem in assignment.problems:
                yield Expectation(problem, verdict.lower(), file, number)
            case [problem, _]:
                yield Mistake(file, number, f"unknown problem `{problem}`{suggestion(problem, assignment.problems)}")
            case _:
                yield Mistake(file, number, "write `expect: PROBLEM right`, `wrong`, or a kind of finding.")
