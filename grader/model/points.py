"""The one rounding rule for points and percentages."""

import math


def rounded(value: float, digits: int = 2) -> float:
    """Halves go up, as on paper: 71.625 gives 71.63. So does a half whose float lies just below it, like 2.675."""
    scale = 10.0**digits
    return math.copysign(math.floor(abs(value) * scale + 0.5 + 1e-7), value) / scale + 0.0


def number(value: float, digits: int = 2) -> str:
    """Rounded, and without trailing zeros."""
    return f"{rounded(value, digits):.{digits}f}".rstrip("0").rstrip(".")
