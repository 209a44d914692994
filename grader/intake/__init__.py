"""Turns what a student hands in into the files that an assignment expects, or refuses it with the cause."""

from grader.intake.attachments import media_type
from grader.intake.limits import MAX_ENTRIES, MAX_SOURCE_BYTES, MAX_UNPACKED_BYTES, Refused
from grader.intake.naming import Unclear
from grader.intake.paths import read_path
from grader.intake.uploads import Received, accept, receive
from grader.intake.wanted import Wanted
from grader.model.files import is_attachment

__all__ = [
    "MAX_ENTRIES",
    "MAX_SOURCE_BYTES",
    "MAX_UNPACKED_BYTES",
    "Received",
    "Refused",
    "Unclear",
    "Wanted",
    "accept",
    "is_attachment",
    "media_type",
    "read_path",
    "receive",
]
