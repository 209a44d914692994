"""A function of plain values that draws on `random`. The case is a seed and the arguments."""

from __future__ import annotations

from ..seeding import SEEDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(function: Any, case: tuple[int, tuple[object, ...]], settings: None) -> object:
    seed, arguments = case
    SEEDER.seed(seed)
    return function(*arguments)
