"""A function of plain values, with all that a caller can see of it."""

from __future__ import annotations

import marshal
from itertools import islice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

VIEWS: tuple[type[Any], ...] = (type({}.keys()), type({}.values()), type({}.items()))


def call(function: Any, case: bytes, settings: tuple[tuple[str, ...], bool, str, int]) -> object:
    """How it ended (`returns`, `yields` or `raises`), with what, and the arguments afterwards if they are watched.

    `wanted` is the `result` as it is, its `items` from any kind of collection, or `nothing`.
    """
    expected_errors, is_watching, wanted, longest_stream = settings
    arguments = marshal.loads(case)  # one by one, so that no two cases share a list
    try:
        how, value = "returns", function(*arguments)
        if wanted == "nothing":
            value = None
        elif hasattr(value, "__next__"):
            how, value = "yields", list(islice(value, longest_stream))
        elif wanted == "items" and isinstance(value, VIEWS):
            value = list(value)
    except Exception as error:
        names = [kind.__name__ for kind in type(error).__mro__ if kind.__name__ in expected_errors]
        if not names:
            raise
        how, value = "raises", names[0]
    return how, value, arguments if is_watching else None
