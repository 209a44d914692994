"""PDFs and pictures for the problems that are marked by hand."""

from collections.abc import Sequence
from pathlib import PurePosixPath

import filetype

from grader.intake.limits import MAX_ATTACHMENT_BYTES, MEGABYTE, Refused
from grader.model.files import Files, is_attachment


def media_type(data: bytes) -> str | None:
    """The type to serve an attachment as, or None if the bytes are no PDF, PNG or JPEG."""
    found: str | None = filetype.guess_mime(data) if data else None
    return found if found in ("application/pdf", "image/png", "image/jpeg") else None


def attachments(files: Files, expected: Sequence[str]) -> dict[str, str]:
    """Expected name → the path of the attachment that is taken for it. Any format will do for any name."""
    taken: dict[str, str] = {}
    for name in expected:
        alike = [path for path in files if is_attachment(path) and _stem(path) == _stem(name)]
        if len(alike) == 1 or name in alike:
            taken[name] = name if name in alike else alike[0]
    missing = [name for name in expected if name not in taken]
    spare = [path for path in files if path not in taken.values() and (media_type(files[path]) or is_attachment(path))]
    if len(missing) == len(spare) == 1:
        taken[missing[0]] = spare[0]
    elif missing and spare:
        raise Refused(f"It is not clear which file is {missing[0]}. Give it that name; join several pages in one PDF.")
    for path in taken.values():
        if not media_type(files[path]):
            raise Refused(f"{path} is not a PDF, PNG or JPEG. Export it as one of those.")
        if len(files[path]) > MAX_ATTACHMENT_BYTES:
            raise Refused(
                f"{path} is larger than the limit of {MAX_ATTACHMENT_BYTES // MEGABYTE} MB for an attachment."
            )
    return taken


def _stem(path: str) -> str:
    return PurePosixPath(path).stem.lower()
