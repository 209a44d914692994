"""Checks on what people type into the site's forms."""

from grader.course.numbers import parse_decimal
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
    try:
        return parse_decimal(text, most)
    except BadInput as error:
        raise BadInput(f"{what}: {error}") from None
