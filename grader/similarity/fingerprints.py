"""Hashes of every short run of tokens in a submission."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.model.files import Files
from grader.model.runner import Language
from grader.model.text import text_of
from grader.similarity import prolog, python
from grader.similarity.units import Unit

_READERS = {"prolog": (prolog.SUFFIXES, prolog.units), "python": (python.SUFFIXES, python.units)}

RUN_LENGTHS = (12, 26)
"""Short runs survive edits; long ones stay rare in a class so large that every short one is common."""

MOST_BYTES = 200_000
"""How much of one submission is read, so that a pasted table of facts cannot hold up the class."""


class Place(NamedTuple):
    """Where a run of tokens stands. `unit` is the first line of its clause or function."""

    file: str
    unit: int
    first: int
    last: int


def fingerprints(files: Files, language: Language) -> Iterator[tuple[int, Place]]:
    suffixes, read = _READERS[language]
    room = MOST_BYTES
    for name in sorted(files, key=lambda name: (len(files[name]), name)):
        if room > 0 and name.lower().endswith(suffixes):
            for unit in read(text_of(files[name][:room])):
                yield from _runs(name, unit)
            room -= len(files[name])


def _runs(file: str, unit: Unit) -> Iterator[tuple[int, Place]]:
    """A chosen name becomes the distance back to its last use within the run, or 0 (Baker's parameterised match)."""
    last_use: dict[str, int] = {}
    codes: list[tuple[str | int, int]] = []
    for position, token in enumerate(unit):
        if token.chosen:
            distance = position - last_use.get(token.text, position)
            codes.append((distance, position - distance))
            last_use[token.text] = position
        else:
            codes.append((token.text, position))
    for length in {min(length, len(unit)) for length in RUN_LENGTHS}:
        for start in range(len(unit) - length + 1):
            run = tuple([code if refers_to >= start else 0 for code, refers_to in codes[start : start + length]])
            yield hash(run), Place(file, unit[0].line, unit[start].line, unit[start + length - 1].line)
