"""Simpler game trees: fewer agents, a lower depth limit, fewer states, and scores nearer to zero."""

from collections.abc import Callable, Iterator
from itertools import chain

from grader.checks.python.game.generation import case_of
from grader.checks.python.game.task import Case, Task, Tree


def simpler_trees(task: Task, case: Case) -> Iterator[Case]:
    """Strictly simpler cases that the task allows, the boldest first."""
    limit = complexity(case)
    for tree, agents, depth, first in _variations(task, case):
        if is_allowed(task, tree) and task.may_start(first, agents):
            simpler = case_of(task, tree, agents, depth, first)
            if complexity(simpler) < limit:
                yield simpler


def complexity(case: Case) -> tuple[float, ...]:
    scores = [position.score for position in case.game.positions]
    sizes = sum(2 * abs(score) + (score < 0) for score in scores)
    return len(case.players), case.depth or 0, len(scores), case.position.agent, sizes


def _variations(task: Task, case: Case) -> Iterator[tuple[Tree, int, int | None, int]]:
    tree, agents, depth, first = case.tree, len(case.players), case.depth, case.position.agent
    assert tree is not None
    depths = [each for each in task.depths if each is None or depth is None or each <= depth]
    for fewer in (each for each in task.agents if each <= agents):
        for lower in depths:
            yield _cut(tree, task.horizon(lower, fewer)), fewer, lower, first % fewer
    for level, node in _nodes(tree):
        for lower in depths if level else ():
            yield node, agents, lower, (first + level) % agents
    for height in range(1, case.height):
        yield _cut(tree, height), agents, depth, first
    for changed in chain(_at_each_node(tree, _smaller), _renumbered(task, tree), _at_each_node(tree, _nearer_zero)):
        yield changed, agents, depth, first


def _nodes(tree: Tree, level: int = 0) -> Iterator[tuple[int, Tree]]:
    yield level, tree
    for child in tree.children:
        yield from _nodes(child, level + 1)


def _cut(tree: Tree, height: float) -> Tree:
    """A state that becomes a leaf keeps its score, or takes the first under it if it has none."""
    if height == 0:
        return Tree(next(node.score for _, node in _nodes(tree) if node.score or not node.children))
    return tree._replace(children=tuple(_cut(child, height - 1) for child in tree.children))


def _at_each_node(tree: Tree, change: Callable[[Tree], Iterator[Tree]]) -> Iterator[Tree]:
    yield from change(tree)
    for index, child in enumerate(tree.children):
        for changed in _at_each_node(child, change):
            yield tree._replace(children=(*tree.children[:index], changed, *tree.children[index + 1 :]))


def _smaller(tree: Tree) -> Iterator[Tree]:
    if tree.children:
        yield from map(Tree, sorted({node.score for _, node in _nodes(tree)}))
    for index in range(len(tree.children)):
        yield tree._replace(children=(*tree.children[:index], *tree.children[index + 1 :]))


def _nearer_zero(tree: Tree) -> Iterator[Tree]:
    step = 1 if tree.score > 0 else -1
    for score in dict.fromkeys([0, int(tree.score / 2), tree.score - step]):
        yield tree._replace(score=score)


def _renumbered(task: Task, tree: Tree) -> Iterator[Tree]:
    """With consecutive scores in the same order, which is all that minimax looks at."""
    scores = sorted({node.score for _, node in _nodes(tree) if task.unit != "none" or not node.children})

    def ranked(node: Tree, lowest: int) -> Tree:
        score = 0 if node.children and task.unit == "none" else lowest + scores.index(node.score)
        return Tree(score, tuple(ranked(child, lowest) for child in node.children))

    return (ranked(tree, lowest) for lowest in (max(0, task.scores[0]), -len(scores)))


def is_allowed(task: Task, tree: Tree) -> bool:
    nodes = list(_nodes(tree))
    low, high = task.scores
    return (
        bool(tree.children or task.finished)
        and all(len(node.children) >= task.branching[0] for _, node in nodes if node.children)
        and all(low <= node.score <= high for _, node in nodes if task.unit != "none" or not node.children)
        and (task.ragged or len({level for level, node in nodes if not node.children}) == 1)
    )
