"""Checks on what people type into the site's forms."""

from grader.course.arithmetic import number
from grader.model.errors import BadInput

LONGEST_TEXT = 10_000


def typed_text(text: str, what: str, *, required: bool = True) -> str:
    text = text.replace("\r\n", "\n").replace("\0", "\N{REPLACEMENT CHARACTER}").strip()
    if required and not text:
        raise BadInput(f"Write {what} first.")
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"That is too long for {what}: keep to {LONGEST_TEXT:,} characters.")
    return text


def typed_points(text: str, most: float, what: str) -> float:
    """To two decimals, after a point or a comma."""
    refusal = BadInput(f"{what} needs a number from 0 to {number(most)}.")
    try:
        points = round(float(text.replace(",", ".")), 2)
    except ValueError:
        raise refusal from None
    if not 0 <= points <= round(most, 2):
        raise refusal
    return min(abs(points), most)
