"""Tells source text from the other things that students hand in by mistake."""

import re

import filetype

from grader.model.text import text_of

_NOTEBOOK = re.compile(r'\{\s*"(cells|nbformat|metadata)"\s*:')
# Formats that may hold no control character. `filetype` is asked about binary data only: it takes a Prolog file
# that opens with a `%!` comment for PostScript, and `BMI = 25` for a bitmap.
_SIGNATURES = {
    "a PDF": re.compile(r"%PDF-\d"),
    "an RTF document": re.compile(r"\{\\rtf"),
    "a picture": re.compile(r"GIF8[79]a|ÿØÿ|(<\?xml[^>]*>\s*)?<svg\b"),
    "a web page": re.compile(r"<!doctype html|<html\b", re.IGNORECASE),
    "a Jupyter notebook": _NOTEBOOK,
}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]|\A.PNG\n")
_DESCRIPTIONS = {
    **dict.fromkeys(["doc", "docx"], "a Word document"),
    **dict.fromkeys(["odt", "ods", "odp", "xls", "xlsx", "ppt", "pptx"], "an office document"),
    **dict.fromkeys(["rar", "7z", "bz2", "xz", "zst"], "an archive other than a zip or a tar.gz"),
    **dict.fromkeys(["gz", "tar", "zip"], "an archive inside an archive"),
}
_COMPOUND_DOCUMENT = b"\xd0\xcf\x11\xe0"


def other_format(data: bytes) -> str | None:
    """What the bytes are, as in "a PDF", if they are not source text."""
    if data.startswith(_COMPOUND_DOCUMENT):
        return "a Word document"
    opening = text_of(data)[:8192].lstrip()
    for description, signature in _SIGNATURES.items():
        if signature.match(opening):
            return description
    if not _CONTROL.search(opening):
        return None
    if filetype.is_image(data):
        return "a picture"
    return _DESCRIPTIONS.get(filetype.guess_extension(data), "a binary file")


def is_notebook(path: str, data: bytes) -> bool:
    """Whether the file is a Jupyter notebook, or is named as one and may be broken."""
    return path.lower().endswith(".ipynb") or bool(_NOTEBOOK.match(text_of(data[:200]).lstrip()))


def is_blank(data: bytes) -> bool:
    return not text_of(data).strip("\ufeff \t\n\f")
