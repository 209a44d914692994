"""Hashes of every short run of tokens in a submission."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.model.files import Files
from grader.model.runner import Language
from grader.model.text import source_text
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


def fingerprints(files: Files, language: Language) -> set[int]:
    return {mark for _, unit in _units(files, language) for _, marks in _runs(unit) for mark in marks}


def places(files: Files, language: Language) -> Iterator[tuple[int, Place]]:
    """Each fingerprint, as often as it occurs."""
    for file, unit in _units(files, language):
        for length, marks in _runs(unit):
            for start, mark in enumerate(marks):
                yield mark, Place(file, unit[0].line, unit[start].line, unit[start + length - 1].line)


def is_source(name: str, language: Language) -> bool:
    """No other file has fingerprints."""
    return name.lower().endswith(_READERS[language][0])


def _units(files: Files, language: Language) -> Iterator[tuple[str, Unit]]:
    _, read = _READERS[language]
    room = MOST_BYTES
    for name in sorted(files, key=lambda name: (len(files[name]), name)):
        if room > 0 and is_source(name, language):
            yield from ((name, unit) for unit in read(source_text(name, files[name][:room])))
            room -= len(files[name])


def _runs(unit: Unit) -> Iterator[tuple[int, list[int]]]:
    """For each length, the hash of the run at each start.

    A chosen name becomes the distance back to its last use within the run, or 0 (Baker's parameterised match).
    """
    last_use: dict[str, int] = {}
    next_use: dict[int, int] = {}
    codes: list[str | int] = []
    for position, (text, _, chosen) in enumerate(unit):
        if chosen:
            earlier = last_use.get(text, position)
            next_use[earlier] = last_use[text] = position
            codes.append(position - earlier)
        else:
            codes.append(text)
    for length in {min(length, len(unit)) for length in RUN_LENGTHS}:
        window, marks = codes.copy(), []
        for start in range(len(unit) - length + 1):
            marks.append(hash(tuple(window[start : start + length])))
            window[next_use.get(start, start)] = 0  # later runs do not hold this use
        yield length, marks
