"""Calls an author's generator of inputs. The case is a seed and a size."""

from __future__ import annotations

from random import Random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def call(generator: Any, case: tuple[int, int], settings: None) -> object:
    seed, size = case
    return generator(Random(seed), size)
