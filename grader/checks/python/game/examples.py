"""`examples`: game trees that an author writes out."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from grader.checks.python.game.generation import case_of
from grader.checks.python.game.shrinking import is_allowed
from grader.checks.python.game.task import Case, Task, Tree
from grader.model.errors import AuthorError


class Example(BaseModel):
    """One game tree."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    tree: int | list[Any] = Field(description="A final score, or a list of a state's score and then its subtrees.")
    agents: int = Field(default=2, description="How many take turns.")
    depth: int | None = Field(default=None, description="The limit, if the problem has one.")
    first: int = Field(default=0, ge=0, description="The agent to move: 0 maximises.")

    def case(self, task: Task) -> Case:
        """Raises `AuthorError`."""
        tree = _tree(self.tree, task.branching[1])
        is_asked = self.agents in task.agents and self.depth in task.depths and self.first < self.agents
        if not (is_asked and task.may_start(self.first, self.agents) and is_allowed(task, tree)):
            raise AuthorError("a tree is not of a kind that the other keys allow.", "examples")
        return case_of(task, tree, self.agents, self.depth, self.first)


def written(tree: Tree, case: Case) -> dict[str, object]:
    keys = {"agents": len(case.players), "depth": case.depth, "first": case.position.agent}
    return {"tree": _nested(tree), **{key: value for key, value in keys.items() if value}}


def _tree(nested: object, most_moves: int) -> Tree:
    match nested:
        case int():
            return Tree(nested)
        case [int(score), *children] if len(children) <= most_moves:
            return Tree(score, tuple(_tree(child, most_moves) for child in children))
    raise AuthorError(f"a tree is a whole number, or a list of one and up to {most_moves} trees.", "examples")


def _nested(tree: Tree) -> object:
    return [tree.score, *map(_nested, tree.children)] if tree.children else tree.score
