"""Random game trees, small ones first."""

import math
import random
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import cycle, islice, product
from string import ascii_uppercase
from typing import NamedTuple

from grader.checks.base import chance
from grader.checks.python.game.task import Case, Task, Tree
from grader.model.runner import interruptible
from grader.oracles.games import Game, Position

MOVES = ("North", "South", "East", "West", "Up", "Down")
"""Not in alphabetical order, so that breaking ties by a move's name is not the same as taking the first."""
BASIC_TREES, PRUNING_TREES = 360, 40
LEAVES = (6, 12, 24, 48)
"""The most that a tree has, in turn, unless `branching` forces more."""
PRUNING_LEAVES = 160
HEIGHTS = (1, 2, 3, 4, 5, 6)
"""Of trees that are searched to their ends."""
LONG_GAME = 14
LEAST_PRUNING_HEIGHT = 3
EARLY_END = 0.1


class Shape(NamedTuple):
    agents: int
    depth: int | None
    height: int


def case_of(task: Task, tree: Tree, agents: int, depth: int | None, first: int = 0) -> Case:
    """`first` is the agent to move. States are named level by level."""
    nodes, positions = [(tree, first)], []
    names = range(len(MOVES)) if task.interface == "plain" else MOVES
    for number, (node, agent) in enumerate(nodes):
        moves = tuple(zip(names, range(len(nodes), len(nodes) + len(node.children)), strict=False))
        nodes += [(child, (agent + 1) % agents) for child in node.children]
        positions.append(Position(_state_name(number), agent, node.score, moves))
    game = Game(positions, task.algorithm == "expectimax")
    return Case(game, 0, task.players or _players(agents), depth, task.horizon(depth, agents), tree)


@cache
def cases(task: Task) -> list[Case]:
    found = _drawn(task, BASIC_TREES, random.Random("basic"))
    if task.finished:
        found += [case_of(task, Tree(score), task.agents[0], task.depths[0]) for score in task.scores]
    return sorted(found, key=lambda case: (len(case.players), case.size))


@lru_cache(8)
def further_cases(task: Task, count: int, seed: int) -> list[Case]:
    return _drawn(task, count, chance("further", seed))


def pruning_shapes(task: Task) -> list[Shape]:
    """Trees that end exactly at the depth limit, and are high enough for a cut above their last level."""
    shapes = [
        shape._replace(height=shape.height if shape.depth is None else shape.height - 1) for shape in _shapes(task)
    ]
    return [shape for shape in shapes if LEAST_PRUNING_HEIGHT <= shape.height < LONG_GAME]


@cache
def pruning_cases(task: Task) -> list[Case]:
    """Every line of play is equally long, so no shallower search of the same tree asks for a final score."""
    rng, level = random.Random("pruning"), task._replace(ragged=False)
    found = []
    for shape in islice(cycle(pruning_shapes(task)[::-1]), PRUNING_TREES):
        widths = [*_widths(rng, task, shape.height - 1, PRUNING_LEAVES), task.branching[0]]
        tree = _grown(rng, level, widths, task.scores)
        found.append(case_of(task, tree, shape.agents, shape.depth, _first(rng, task, shape)))
    return sorted(found, key=lambda case: (len(case.players), case.height, case.size))


def _shapes(task: Task) -> Iterator[Shape]:
    """A tree goes on for one move past a depth limit."""
    for agents, depth in product(task.agents, task.depths):
        if depth is not None:
            yield Shape(agents, depth, int(task.horizon(depth, agents)) + 1)
            continue
        heights = (*HEIGHTS, LONG_GAME) if task.branching[0] == 1 else HEIGHTS
        yield from (Shape(agents, None, height) for height in heights if task.branching[0] ** height <= PRUNING_LEAVES)


def _drawn(task: Task, count: int, rng: random.Random) -> list[Case]:
    found = []
    for shape in interruptible(islice(cycle(_shapes(task)), count)):
        is_limited = shape.depth is not None
        widths = _widths(rng, task, shape.height - is_limited, rng.choice(LEAVES))
        if is_limited:
            widths.append(task.branching[0])
        first = _first(rng, task, shape)
        tree = _grown(rng, task, widths, _score_range(rng, task))
        case = case_of(task, tree, shape.agents, shape.depth, first)
        if len(tree.children) > 1 and rng.random() < 0.6:
            case = case_of(task, _with_close_rival(rng, task, case, tree), shape.agents, shape.depth, first)
        found.append(case)
    return found


def _first(rng: random.Random, task: Task, shape: Shape) -> int:
    return rng.randrange(2) if task.may_start(1, shape.agents) else 0


def _widths(rng: random.Random, task: Task, height: int, leaves: int) -> list[int]:
    """The most moves at each level. The root has a choice; which other levels are wide is left to chance."""
    least, most = task.branching
    widths = [max(least, 2), *[least] * (height - 1)]
    for _ in range(3 * height):
        level = rng.randrange(height)
        if widths[level] < most and math.prod(widths) // widths[level] * (widths[level] + 1) <= leaves:
            widths[level] += 1
    return widths


def _score_range(rng: random.Random, task: Task) -> tuple[int, int]:
    """Narrow ranges make ties, and those at an end show what a search takes for the worst score."""
    low, high = task.scores
    middle, quarter = (low + high) // 2, (high - low + 3) // 4
    near = [(max(low, middle - spread), min(high, middle + spread)) for spread in (2, 9)]
    return rng.choice([*near, task.scores, task.scores, (low, low + quarter), (high - quarter, high)])


def _grown(rng: random.Random, task: Task, widths: list[int], scores: tuple[int, int], level: int = 0) -> Tree:
    if level == len(widths) or (level and task.ragged and rng.random() < EARLY_END):
        return Tree(rng.randint(*scores))
    count = widths[level]
    if level and rng.random() < 0.25:
        count = rng.randint(task.branching[0], count)
    children = tuple(_grown(rng, task, widths, scores, level + 1) for _ in range(count))
    return Tree(0 if task.unit == "none" else rng.randint(*scores), children)


def _with_close_rival(rng: random.Random, task: Task, case: Case, tree: Tree) -> Tree:
    """One move is made just better or worse than the best of the others, so a small error in a value shows."""
    index = rng.randrange(len(tree.children))
    others = [value for number, (_, value) in enumerate(case.move_values()) if number != index]
    best = max(others) if case.position.agent == 0 else min(others)
    score = rng.choice([math.floor(best) + 1, math.ceil(best) - 1])
    score = min(max(score, task.scores[0]), task.scores[1])
    rival = Tree(score) if task.ragged else _all_worth(tree.children[index], score)
    return tree._replace(children=(*tree.children[:index], rival, *tree.children[index + 1 :]))


def _all_worth(tree: Tree, score: int) -> Tree:
    return Tree(score, tuple(_all_worth(child, score) for child in tree.children))


def _players(agents: int) -> tuple[str, ...]:
    return ("MAX", "MIN") if agents == 2 else ("MAX", *(f"MIN{agent}" for agent in range(1, agents)))


def _state_name(number: int) -> str:
    rounds, letter = divmod(number, len(ascii_uppercase))
    return f"{ascii_uppercase[letter]}{rounds or ''}"
