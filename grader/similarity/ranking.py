"""Which pairs share the most structure that few others have."""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Set
from dataclasses import dataclass
from typing import Generic, TypeVar

from grader.model.files import Files
from grader.model.report import Value
from grader.model.runner import Language
from grader.similarity.fingerprints import Place, fingerprints

Key = TypeVar("Key", bound=Hashable)

DOUBT = 40
"""Runs added to each submission's size, so that a few lines in common never make a high score."""

LEAST_SCORE = 0.2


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
    handed_out = {mark for name, data in (supplied or {}).items() for mark, _ in fingerprints({name: data}, language)}
    holders: defaultdict[int, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        for mark in {mark for mark, _ in fingerprints(submissions[key], language)} - handed_out:
            holders[mark].append(index)
    crowd = _crowd(len(keys))
    uncommon = {mark: tuple(group) for mark, group in holders.items() if len(group) <= crowd}

    best = heapq.nsmallest(limit, _scores(Counter(uncommon.values())), key=lambda pair: (-pair[0], pair[1:]))
    places = {
        index: _places(submissions[keys[index]], language, uncommon.keys())
        for index in {index for _, *pair in best for index in pair}
    }
    return [Pair(keys[left], keys[right], score, _passages(places[left], places[right])) for score, left, right in best]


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


def _places(files: Files, language: Language, wanted: Set[int]) -> dict[int, list[Place]]:
    places = defaultdict(list)
    for mark, place in fingerprints(files, language):
        if mark in wanted:
            places[mark].append(place)
    return places


def _passages(left: Mapping[int, list[Place]], right: Mapping[int, list[Place]]) -> tuple[Passage, ...]:
    repeats = 8  # A table of like facts would otherwise match itself row by row, in quadratic time.
    matches: defaultdict[tuple[str, int], defaultdict[tuple[str, int], list[tuple[Place, Place]]]]
    matches = defaultdict(lambda: defaultdict(list))
    for mark, places in left.items():
        for here in places[:repeats]:
            for there in right.get(mark, [])[:repeats]:
                matches[here.file, here.unit][there.file, there.unit].append((here, there))
    passages = []
    for unit in sorted(matches):
        here_all, there_all = zip(*max(matches[unit].values(), key=len), strict=True)
        passages.append(Passage(left=_excerpt(here_all), right=_excerpt(there_all)))
    return tuple(passages)


def _excerpt(places: tuple[Place, ...]) -> Excerpt:
    lines = {line for place in places for line in range(place.first, place.last + 1)}
    return Excerpt(file=places[0].file, lines=tuple(sorted(lines)))
