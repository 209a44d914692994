"""The plan of a check on a state space: every state's true distance to a goal."""

import math
from functools import cached_property
from typing import Any, NamedTuple, Self

from grader.checks.base import ProblemPlan
from grader.checks.python._own_states.plan import Instance
from grader.checks.python._spaces.built_in import space_of
from grader.engines.python.outcomes import read
from grader.model.report import Value
from grader.model.wording import counted
from grader.oracles.spaces import Space, TabulatedSpace


class Level(Value):
    """The space at one size."""

    size: int
    finite_distances: tuple[int | float | None, ...]
    """None stands for infinity, which JSON lacks."""
    table: str | None = None
    """The rows of a space that the author wrote."""

    @classmethod
    def of(cls, size: int, space: Space[Any], table: str | None = None) -> Self:
        distances = tuple(distance if distance < math.inf else None for distance in space.distances())
        return cls(size=size, finite_distances=distances, table=table)

    @cached_property
    def distances(self) -> list[float]:
        return [math.inf if distance is None else distance for distance in self.finite_distances]


class Case(NamedTuple):
    state: Any
    distance: float
    level: int
    number: int
    """The state's index in its space."""


class SpacePlan(ProblemPlan):
    space: str = ""
    levels: tuple[Level, ...] = ()
    instances: tuple[Instance, ...] = ()
    """In place of a space, where the states are the student's own."""

    def case_count(self) -> int:
        return len(self.instances)

    def outline(self) -> list[str]:
        if self.instances:
            least, most = (len(instance.moves) for instance in (self.instances[0], self.instances[-1]))
            return [f"{counted(len(self.instances), 'problem')} of {least:,} to {most:,} states"]
        return [
            f"size {level.size}: {len(level.distances):,} states, the farthest at "
            f"{max(filter(math.isfinite, level.distances)):g}"
            for level in self.levels
        ]

    @cached_property
    def spaces(self) -> list[Space[Any]]:
        return [
            TabulatedSpace(read(level.table)) if level.table else space_of(self.space, level.size)
            for level in self.levels
        ]

    @cached_property
    def cases(self) -> list[Case]:
        """By size and then by distance, so that the first fault is the easiest to see."""
        return [
            Case(space.states[number], level.distances[number], index, number)
            for index, (level, space) in enumerate(zip(self.levels, self.spaces, strict=True))
            for number in sorted(range(len(level.distances)), key=level.distances.__getitem__)
        ]

    @cached_property
    def origins(self) -> list[list[Any]]:
        """For each state of each level, a state far from the goals from which it can be reached."""
        found: list[list[Any]] = [[None] * len(level.distances) for level in self.levels]
        for case in reversed(self.cases):
            space, origins = self.spaces[case.level], found[case.level]
            frontier = [case.number]
            while frontier:
                if origins[number := frontier.pop()] is None:
                    origins[number] = case.state
                    frontier += (space.numbers[successor] for successor, _ in space.moves(space.states[number]))
        return found
