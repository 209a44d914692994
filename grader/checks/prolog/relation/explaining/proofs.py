"""Proof trees, as runtimes/prolog/explaining/explain_answer.pl sends them."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from grader.checks.prolog.relation.explaining.context import Claim, Place, SourceGoal, Text
from grader.model.report import Exhibit, Picture
from grader.model.wording import first_lines

MOST_SHOWN = 30


class MissedCut(BaseModel):
    """An earlier clause whose cut is reached only when the result is not given."""

    clause: Place
    cut: Place
    given: Text
    unbound: Text
    claim: Claim


class ProofNode(SourceGoal):
    text: Text
    clause: Place = None
    """The student's clause that proved it."""
    children: tuple["ProofNode", ...] = ()
    whole: bool = True
    claim: Claim = None
    missed: tuple[MissedCut, ...] = ()
    printed: str | None = None
    early: Text | None = None
    """A test as it was when it succeeded, if it fails on the values that came later."""

    @property
    def is_of_grammar(self) -> bool:
        return " --> " in self.text

    def walk(self) -> Iterator["ProofNode"]:
        yield self
        for child in self.children:
            yield from child.walk()


def proof_exhibit(title: str, root: ProofNode, wrong: Sequence[ProofNode] = ()) -> Exhibit:
    marked = {id(node) for node in wrong}
    rows = list(_rows(root, "", "", marked))
    width = min(60, max(len(label) for label, _ in rows[:MOST_SHOWN]))
    lines = [f"{label.ljust(width)}  {aside}".rstrip() for label, aside in rows]
    text = "\n".join(first_lines(lines, MOST_SHOWN))
    picture = Picture(shape="tree", data={"tree": _drawn(root, marked)}) if root.children else None
    return Exhibit(title=title, text=text, picture=picture)


def _rows(node: ProofNode, branch: str, indent: str, marked: set[int]) -> Iterator[tuple[str, str]]:
    aside = [f"by line {node.clause[1]}"] if node.clause else []
    if id(node) in marked:
        aside.append("wrong")
    yield branch + node.text, ", ".join(aside)
    for child in node.children:
        last = child is node.children[-1]
        yield from _rows(child, indent + ("└ " if last else "├ "), indent + ("  " if last else "│ "), marked)


def _drawn(node: ProofNode, marked: set[int]) -> dict[str, Any]:
    children = [_drawn(child, marked) for child in node.children]
    return {"label": node.text, "children": children, **({"mark": "wrong"} if id(node) in marked else {})}
