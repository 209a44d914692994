"""Checks on what people type into the site's forms."""

from grader.course.numbers import parse_decimal
from grader.model.errors import BadInput
from grader.model.files import is_attachment
from grader.model.text import source_text

LONGEST_TEXT = 10_000
MOST_EDITED_BYTES = 100_000
"""Percent-encoded, a larger file might not fit in a form."""


def typed_text(text: str, what: str, *, required: bool = True) -> str:
    text = typed_file(text).strip()
    if required and not text:
        raise BadInput(f"Write {what} first.")
    if len(text) > LONGEST_TEXT:
        raise BadInput(f"That is too long for {what}: keep to {LONGEST_TEXT:,} characters.")
    return text


def typed_file(text: str) -> str:
    """With the line ends that it had in the editor, and with nothing that a database refuses."""
    return text.replace("\r\n", "\n").replace("\0", "\N{REPLACEMENT CHARACTER}").encode(errors="replace").decode()


def editable_text(name: str, data: bytes) -> str | None:
    """None for a file that is too large for the editor, or is not text."""
    if is_attachment(name) or len(data) > MOST_EDITED_BYTES:
        return None
    text = source_text(name, data)
    return None if "\0" in text else text


def typed_points(text: str, most: float, what: str) -> float:
    try:
        return parse_decimal(text, most)
    except BadInput as error:
        raise BadInput(f"{what}: {error}") from None
