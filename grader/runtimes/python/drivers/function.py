"""A function of plain values, with all that a caller can see of it."""

from __future__ import annotations

import marshal
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST_STREAM = 10_000


def call(function: Any, case: bytes, settings: tuple[tuple[str, ...], bool]) -> object:
    """How it ended (`returns`, `yields` or `raises`), with what, and the arguments afterwards if they are watched."""
    expected_errors, is_watching = settings
    arguments = marshal.loads(case)  # one by one, so that no two cases share a list
    try:
        how, value = "returns", function(*arguments)
        if hasattr(value, "__next__"):
            how, value = "yields", list(islice(value, LONGEST_STREAM))
    except Exception as error:
        names = [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in expected_errors]
        if not names:
            raise
        how, value = "raises", names[0]
    return how, value, arguments if is_watching else None
