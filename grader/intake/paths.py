"""A submission on disk: a file, a folder or an archive."""

import os
from pathlib import Path

from grader.intake.archive import SUFFIXES
from grader.intake.limits import SUBMISSION, Refused
from grader.intake.naming import is_source
from grader.intake.uploads import Received, receive, select
from grader.intake.wanted import Wanted
from grader.model.files import is_clutter


def read_path(path: str | os.PathLike[str], wanted: Wanted) -> Received:
    """What `receive` would make of the file or archive, or of the folder's content."""
    path = Path(path)
    try:
        if path.is_dir():
            return _read_folder(path, wanted)
        with path.open("rb") as file:
            return receive([(path.name, file.read(SUBMISSION.size + 1))], wanted)
    except OSError as error:
        raise Refused(f"{error.filename or path} cannot be read: {error.strerror}.") from error


def _read_folder(folder: Path, wanted: Wanted) -> Received:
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
    packed = [name for name in files if name.lower().endswith(SUFFIXES)]
    if len(packed) == 1 and not any(is_source(name, wanted.language) or name.endswith(".ipynb") for name in files):
        return receive([(packed[0], files[packed[0]])], wanted)
    return select(files, wanted)
