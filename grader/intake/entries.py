"""The rules for an archive's entries, whether it is a zip or a tar."""

import posixpath
import re
import unicodedata

from grader.intake.limits import Refused


def inner_path(name: str) -> str | None:
    """A name as a relative POSIX path, or None if it leads out of its folder."""
    path = posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    return None if re.match(r"/|[A-Za-z]:/|\.\.(/|$)", path) else path


def path_of(archive: str, entry: str) -> str:
    if (path := inner_path(entry)) is None:
        raise Refused(f"{archive} holds a path that leaves the archive: {entry}")
    return path


def check_link(archive: str, path: str, target: str) -> None:
    if inner_path(posixpath.join(posixpath.dirname(path), target)) is None:
        raise Refused(f"{archive} holds a link that leaves the archive: {path}")


def add_file(archive: str, files: dict[str, bytes], path: str, content: bytes) -> None:
    if files.setdefault(path, content) != content:
        raise Refused(f"{archive} holds two different files named {path}. Keep one of them.")
