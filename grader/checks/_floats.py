"""When a float is close enough to the solution's. Prolog and Python share this rule and the `tolerance` key.

A result near zero is either rounding noise (`0.1 + 0.2 - 0.3`), which any other noise must match, or a real value
(`0.01 ** 8`), which 0.0 must not match. The number alone cannot say which, so `closeness_for` decides once for each
problem, from all the solution's results.
"""

import math
import sys
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from grader.model.report import Value

RELATIVE = 1e-9
NOISE = 1e-12
"""The rounding noise of a calculation on numbers of about 1."""
LARGEST_SCALE = 1000
"""Noise grows with the results, but a few huge ones must not blur the others."""
GAP = 1e6
"""Noise lies at least this factor below the smallest ordinary result."""
TINY_SHARE = 0.01
"""The share of a real result that noise may reach."""
STEADY = 1e-6
"""A real result moves by less than this share when the direction of rounding changes."""
UNDERFLOW = sys.float_info.min
"""Below this a float loses its digits."""


class Bounds(BaseModel):
    """How far a float may be from the solution's. It passes within either bound."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    relative: float = Field(default=RELATIVE, ge=0, lt=1, description="As a share of the solution's float.")
    absolute: float | None = Field(default=None, ge=0, description="As a distance. By default, rounding noise.")

    def rule(self) -> str:
        """The sentence for students."""
        distance = "rounding noise" if self.absolute is None else f"an absolute {_written(self.absolute)}"
        return f"A float may differ by a relative {_written(self.relative)}, or by {distance}."


def _as_bounds(written: object) -> object:
    return written if isinstance(written, dict | Bounds) else {"relative": written}


Tolerance = Annotated[
    Bounds,
    BeforeValidator(_as_bounds, json_schema_input_type=float | Bounds),
    Field(
        description="How far a float may be from the solution's: a share of it, such as `1.0e-6`, or "
        "`{absolute: 0.001}`, or both as `{relative: …, absolute: …}`. By default 1e-9 of it, or rounding noise."
    ),
]
"""The type of the key: `tolerance: Tolerance = Bounds()`."""


class Closeness(Value):
    """One problem's test of floats. It is kept in the plan."""

    relative: float = RELATIVE
    absolute: float = NOISE
    tiny_is_real: bool = False
    """The solution has real results below `absolute`, which then cannot stand for all that is near zero."""

    def accepts(self, expected: float, actual: float) -> bool:
        if math.isnan(expected):
            return math.isnan(actual)
        distance = self.absolute
        if self.tiny_is_real and expected != 0:
            distance = min(distance, TINY_SHARE * abs(expected) + UNDERFLOW)
        return math.isclose(expected, actual, rel_tol=self.relative, abs_tol=distance)


def closeness_for(
    bounds: Bounds, floats: Sequence[float], reruns: Callable[[], Iterable[Sequence[float]]]
) -> Closeness:
    """`floats` are all those in the solution's results.

    `reruns` gives the same list with the solution rounding upward, and then downward. It is called only when some
    result is tiny.
    """
    if bounds.absolute is not None:
        return Closeness(relative=bounds.relative, absolute=bounds.absolute)
    sizes = [abs(value) for value in floats if value and math.isfinite(value)]
    scale = min(max(sizes, default=1), LARGEST_SCALE)
    noise = NOISE * max(scale, 1)
    tiny, ordinary = [size for size in sizes if size <= noise], [size for size in sizes if size > noise]
    is_set_apart = bool(tiny and ordinary) and min(ordinary) >= GAP * max(tiny)
    if not tiny or is_set_apart or any(_has_moved(floats, rerun, noise) for rerun in reruns()):
        return Closeness(relative=bounds.relative, absolute=noise)
    return Closeness(relative=bounds.relative, absolute=NOISE * scale, tiny_is_real=True)


def _has_moved(floats: Sequence[float], rerun: Sequence[float], noise: float) -> bool:
    """Whether a tiny result depends on the direction of rounding."""
    if len(rerun) != len(floats):
        return True
    pairs = ((before, after) for before, after in zip(floats, rerun, strict=True) if 0 < abs(before) <= noise)
    return not all(math.isclose(before, after, rel_tol=STEADY, abs_tol=UNDERFLOW) for before, after in pairs)


def _written(number: float) -> str:
    return f"{number:g}".replace("e-0", "e-")
