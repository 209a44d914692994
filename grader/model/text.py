"""Bytes as editors save them, turned into text."""

import logging

from bs4.dammit import UnicodeDammit

# Latin-1 decodes anything, so its warning of lost characters comes only, and wrongly, for an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def text_of(data: bytes) -> str:
    """Decode a file, with every line ending in a line feed."""
    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "iso-8859-1"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
