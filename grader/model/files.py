"""A folder's content as a value."""

import hashlib
from collections.abc import Mapping

Files = Mapping[str, bytes]
"""Relative POSIX paths and their bytes, exactly as they were handed in."""


_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "venv"}


def is_clutter(path: str) -> bool:
    """Whether a relative path is, or lies in, something that editors, tools and operating systems leave behind."""
    return any(
        name.startswith((".", "~$")) or name.endswith("~") or name[:1] == name[-1:] == "#" or name.lower() in _CLUTTER
        for name in path.split("/")
    )


def is_attachment(name: str) -> bool:
    """Whether an expected file is for people to read, and not for a check to run."""
    return name.lower().endswith((".pdf", ".png", ".jpg", ".jpeg"))


def digest(files: Files) -> str:
    """A SHA-256 over names and contents, the same in whatever order they come."""
    total = hashlib.sha256()
    for name in sorted(files):
        total.update(hashlib.sha256(name.encode()).digest())
        total.update(hashlib.sha256(files[name]).digest())
    return total.hexdigest()
