"""Bytes as editors save them, turned into text."""

import codecs
import io
import logging
import tokenize
from importlib.util import decode_source

from bs4.dammit import UnicodeDammit

# Latin-1 decodes anything, so its warning of lost characters comes only, and wrongly, for an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def text_of(data: bytes) -> str:
    """Decode a file, with every line ending in a line feed."""
    return (_decoded(data).unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")


def is_unicode(data: bytes) -> bool:
    """If not, `text_of` takes it for Western European, and misreads the letters of any other 8-bit encoding."""
    return (_decoded(data).original_encoding or "utf-8").startswith(("utf", "ascii"))


def source_text(name: str, data: bytes) -> str:
    """Decode a file of an assignment or a submission. A Python file is read as CPython reads it, if CPython can."""
    if _is_python(name) and (text := python_text(data)) is not None:
        return text
    return text_of(data)


def source_bytes(name: str, text: str) -> bytes:
    """Encode a file so that `source_text` reads it back: in UTF-8, unless it is Python and declares otherwise."""
    try:
        return text.encode(_declared_encoding(text.encode()) if _is_python(name) else "utf-8", "backslashreplace")
    except (SyntaxError, ValueError, LookupError):
        return text.encode()


def python_text(data: bytes) -> str | None:
    """A Python file in the encoding that it declares, or else in UTF-8. `None` if it is not in that encoding."""
    try:
        _declared_encoding(data)
        text = decode_source(data)
        text.encode()  # some codecs yield lone surrogates, which CPython refuses too
    except (SyntaxError, ValueError, LookupError):
        return None
    return text.replace("\r", "\n")


def _decoded(data: bytes) -> UnicodeDammit:
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "iso-8859-1"])


def _declared_encoding(data: bytes) -> str:
    encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    if codecs.lookup(encoding).name in ("punycode", "idna"):
        raise LookupError(f"{encoding} is for host names, and takes quadratic time")
    return encoding


def _is_python(name: str) -> bool:
    return name.lower().endswith((".py", ".pyw"))
