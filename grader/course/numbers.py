"""Numbers as people type them, in any form or command."""

import re

from grader.model.errors import BadInput
from grader.model.points import number, rounded


def parse_whole(text: str, most: int) -> int:
    plain = text.strip()
    if not re.fullmatch(r"\+?[0-9]{1,9}", plain) or int(plain) > most:
        raise BadInput(f"`{text}` is not a whole number from 0 to {most:,}.")
    return int(plain)


def parse_decimal(text: str, most: float) -> float:
    """With a point or a comma, and two decimals at most, so that `1,000` and `1.000` are never read as 1.

    `most` itself may be typed as it is shown, rounded to two decimals.
    """
    plain = text.strip().replace(",", ".")
    if not re.fullmatch(r"\+?([0-9]+\.?|[0-9]*\.[0-9]{1,2})", plain) or float(plain) > rounded(most):
        raise BadInput(f"`{text}` is not a number from 0 to {number(most)}, with two decimals at most.")
    return min(float(plain), float(most))
