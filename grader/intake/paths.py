"""A submission on disk: a file, a folder or a zip."""

import os
from collections.abc import Sequence
from pathlib import Path

from grader.intake.limits import SUBMISSION, Refused
from grader.intake.naming import is_source
from grader.intake.uploads import accept, select
from grader.model.files import Files, is_clutter


def read_path(path: str | os.PathLike[str], expected: Sequence[str], language: str) -> Files:
    """What `accept` would make of the file or zip, or of the folder's content."""
    path = Path(path)
    try:
        if path.is_dir():
            return _read_folder(path, expected, language)
        with path.open("rb") as file:
            return accept([(path.name, file.read(SUBMISSION.size + 1))], expected, language)
    except OSError as error:
        raise Refused(f"{error.filename or path} cannot be read: {error.strerror}.") from error


def _read_folder(folder: Path, expected: Sequence[str], language: str) -> Files:
    files: dict[str, bytes] = {}
    entries = size = 0
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        for path in (Path(parent, name) for name in (*folders, *sorted(names)) if not is_clutter(name)):
            inner = path.relative_to(folder).as_posix()
            if path.is_symlink() and not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
                raise Refused(f"{folder} holds a link that leaves the folder: {inner}")
            entries += 1
            size += path.stat().st_size if path.is_file() else 0
            SUBMISSION.enforce(str(folder), entries=entries, size=size)
            if path.is_file():
                files[inner] = path.read_bytes()
    zips = [name for name in files if name.lower().endswith(".zip")]
    if len(zips) == 1 and not any(is_source(name, language) for name in files):
        return accept([(zips[0], files[zips[0]])], expected, language)
    return select(files, expected, language)
