"""Deals games whose prizes stay with the grader."""

from __future__ import annotations

from ..wire import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Game:
    def __init__(self, doors: list[object]) -> None:
        self.doors = doors
        self._number: int | None = None

    def pick(self, door: object) -> Any:
        """The door that the host opens."""
        if self._number is not None:
            raise ValueError("a door has been picked in this game already")
        self._number, opened = _answer("pick", door)
        return opened

    def finish(self, door: object) -> Any:
        """Whether the prize is behind this door."""
        if self._number is None:
            raise ValueError("pick a door first")
        return _answer("finish", self._number, door)


def call(function: Any, case: tuple[int, bool], doors: tuple[object, ...]) -> object:
    return function(lambda: Game(list(doors)), *case)


def _answer(*question: object) -> Any:
    refusal, answer = ask(*question)
    if refusal:
        raise ValueError(refusal)
    return answer
