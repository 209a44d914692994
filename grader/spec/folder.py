"""The files of an assignment, and what each is for."""

import os
import posixpath
from pathlib import Path

from grader.model.errors import BadInput
from grader.model.files import Files, is_clutter
from grader.model.runner import MEGABYTE

YAML = "assignment.yaml"
STATEMENT = "README.md"
SUPPORT = "support.pl"
MUTANTS = "mutants.yaml"
FOLDERS = ("solution", "samples", "starter", "given")

MOST_FILES = 5000
MOST_BYTES = 50 * MEGABYTE

_SPELLINGS = {name.lower(): name for name in (YAML, STATEMENT, SUPPORT, MUTANTS, *FOLDERS)} | {"assignment.yml": YAML}


def canonical(path: str) -> str:
    """A path as we spell it: forward slashes, and the names that have a meaning in their usual letter case."""
    first, slash, rest = posixpath.normpath(path.replace("\\", "/")).partition("/")
    return _SPELLINGS.get(first.lower(), first) + slash + rest


def read_folder(path: str | os.PathLike[str]) -> Files:
    """Every file of the assignment in this folder. Raises `BadInput`."""
    root = Path(path)
    if not root.is_dir():
        raise BadInput(f"{root} is not a folder. An assignment is a folder that holds {YAML}.")
    files: dict[str, bytes] = {}
    size = 0
    try:
        if not any(canonical(entry.name) == YAML for entry in root.iterdir()):
            raise BadInput(f"{root} holds no {YAML}. `grader new` drafts one from a solution file.")
        for folder, subfolders, names in os.walk(root, followlinks=True):
            subfolders[:] = sorted(name for name in subfolders if not is_clutter(name))
            for file in (Path(folder, name) for name in sorted(names) if not is_clutter(name)):
                if not file.is_file():
                    continue
                size += file.stat().st_size
                if size > MOST_BYTES or len(files) >= MOST_FILES:
                    limit = f"{MOST_FILES} files and {MOST_BYTES // MEGABYTE} MB"
                    raise BadInput(f"{root} is too large: an assignment may hold {limit}.")
                files[os.fsencode(file.relative_to(root)).decode(errors="replace")] = file.read_bytes()
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}.") from error
    return files
