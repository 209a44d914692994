"""Which pairs share the most structure that few others have."""

import heapq
import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.model.files import Files
from grader.model.report import Value
from grader.model.runner import Language
from grader.similarity.fingerprints import Place, fingerprints, places

Key = TypeVar("Key", bound=Hashable)

DOUBT = 40
"""Runs added to each submission's size, so that a few lines in common never make a high score."""

LEAST_SCORE = 0.2

MOST_LINES_NOTED = 2_000
"""For the passages of one pair together, since every page about a comparison reads those of all pairs."""


class Excerpt(Value):
    file: str
    lines: tuple[int, ...]


class Passage(Value):
    """A clause or function on the left, and the one on the right that it most resembles."""

    left: Excerpt
    right: Excerpt


@dataclass(frozen=True)
class Pair(Generic[Key]):
    """`score`, from 0 to 1, is how much of the smaller submission's uncommon structure the other has too."""

    left: Key
    right: Key
    score: float
    passages: tuple[Passage, ...]


def rank(
    submissions: Mapping[Key, Files], language: Language, supplied: Files | None = None, limit: int = 200
) -> list[Pair[Key]]:
    """The most similar pairs, highest first. `supplied` is the code that the course handed out."""
    keys = list(submissions)
    ordinary = {mark for name, data in (supplied or {}).items() for mark in fingerprints({name: data}, language)}
    crowd = _crowd(len(keys))
    runs_held: Counter[tuple[int, ...]] = Counter()
    for mark, group in _holders(fingerprints(submissions[key], language) - ordinary for key in keys):
        if len(group) > crowd:
            ordinary.add(mark)
        else:
            runs_held[group] += 1

    best = heapq.nsmallest(limit, _scores(runs_held), key=lambda pair: (-pair[0], pair[1:]))
    where = {
        index: _places(submissions[keys[index]], language, ordinary)
        for index in {index for _, *pair in best for index in pair}
    }
    return [Pair(keys[left], keys[right], score, _passages(where[left], where[right])) for score, left, right in best]


def _holders(submissions: Iterable[Set[int]]) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each fingerprint, with the submissions that have it. In shares: one dict of a large class's fills memory."""
    shares = [(array("q"), array("i")) for _ in range(256)]
    for index, held in enumerate(submissions):
        for mark in held:
            marks, indices = shares[mark & 255]
            marks.append(mark)
            indices.append(index)
    for marks, indices in shares:
        groups: defaultdict[int, list[int]] = defaultdict(list)
        for mark, index in zip(marks, indices, strict=True):
            groups[mark].append(index)
        yield from zip(groups, map(tuple, groups.values()), strict=True)


def _crowd(class_size: int) -> int:
    """A run that more submissions than this have is the ordinary way to write it."""
    return min(max(class_size // 4, 4), 50)


def _scores(runs_held: Mapping[tuple[int, ...], int]) -> Iterator[tuple[float, int, int]]:
    """Score every pair that shares anything, given how many runs each exact group of submissions has."""
    shares: defaultdict[int, list[tuple[tuple[int, ...], float]]] = defaultdict(list)
    for group, runs in sorted(runs_held.items()):
        weight = runs / math.sqrt(max(len(group) - 1, 1))
        for position, index in enumerate(group):
            shares[index].append((group[position + 1 :], weight))
    sizes = {index: sum(weight for _, weight in held) for index, held in shares.items()}
    for left, held in shares.items():
        shared: defaultdict[int, float] = defaultdict(float)
        for others, weight in held:
            for right in others:
                shared[right] += weight
        for right, weight in shared.items():
            score = weight / (min(sizes[left], sizes[right]) + DOUBT)
            if score >= LEAST_SCORE:
                yield round(score, 3), left, right


def _places(files: Files, language: Language, ordinary: Set[int]) -> dict[int, list[Place]]:
    found = defaultdict(list)
    for mark, place in places(files, language):
        if mark not in ordinary:
            found[mark].append(place)
    return found


def _passages(left: Mapping[int, list[Place]], right: Mapping[int, list[Place]]) -> tuple[Passage, ...]:
    repeats = 8  # A table of like facts would otherwise match itself row by row, in quadratic time.
    matches: defaultdict[tuple[str, int], defaultdict[tuple[str, int], list[tuple[Place, Place]]]]
    matches = defaultdict(lambda: defaultdict(list))
    for mark, found in left.items():
        for here in found[:repeats]:
            for there in right.get(mark, [])[:repeats]:
                matches[here.file, here.unit][there.file, there.unit].append((here, there))
    passages, room = [], MOST_LINES_NOTED
    for unit in sorted(matches):
        here_all, there_all = zip(*max(matches[unit].values(), key=len), strict=True)
        passages.append(passage := Passage(left=_excerpt(here_all), right=_excerpt(there_all)))
        room -= len(passage.left.lines) + len(passage.right.lines)
        if room <= 0:
            break
    return tuple(passages)


def _excerpt(runs: tuple[Place, ...]) -> Excerpt:
    lines = {line for place in runs for line in range(place.first, place.last + 1)}
    return Excerpt(file=runs[0].file, lines=tuple(sorted(lines)[: MOST_LINES_NOTED // 2]))
