"""Reads the zip that a learning system gives for "download all submissions"."""

import io
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.intake.archive import unpack
from grader.intake.limits import MEGABYTE, Tally, UploadLimits
from grader.intake.tar import is_tar
from grader.lms import canvas_names
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from grader.model.files import Files, is_clutter
from grader.model.text import text_of

LIMITS = UploadLimits(entries=50_000, size=500 * MEGABYTE, remedy="Download the class in parts.")


@dataclass(frozen=True)
class HandIn:
    """One attempt of one student, as far as the archive tells."""

    key: str
    """The system's id for the student."""
    name: str = ""
    time: str | None = None
    """As `2026-03-01 21:00:00`, on the system's clock."""
    called_late: bool | None = None
    """None where the system calls it neither late nor on time."""
    is_draft: bool = False
    is_stray: bool = False
    """A file that the system did not name. Its path is the `key`."""
    files: Sequence[tuple[str, bytes]] = field(default=(), compare=False, repr=False)

    @property
    def piece(self) -> str:
        """The same for all of one author's attempts."""
        return f"{self.name} ({self.key})" if self.name and self.key else self.name or self.key

    @property
    def label(self) -> str:
        return f"{self.piece}, {self.time}" if self.time else self.piece


class Skipped(NamedTuple):
    what: str
    why: str


@dataclass(frozen=True)
class Archive:
    system: str
    hand_ins: Sequence[HandIn]
    """Each student's in order of time."""


class _Part(NamedTuple):
    """What a file's path says. Without a `file`, it is the system's own, or text typed into a form."""

    hand_in: HandIn
    file: str | None


_MOODLE = re.compile(r"(?P<name>[^/]*?)(?:_(?P<key>\d+))?_assignsubmission_(?P<plugin>[a-z]+)_?/?(?P<file>.+)")
_BLACKBOARD = re.compile(
    r"(?P<who>[^/]+_[^/]+?)_attempt_(?P<day>\d{4}-\d\d-\d\d)-(?P<time>\d\d-\d\d-\d\d)(?:\.txt|_(?P<file>[^/]+))"
)
_BRIGHTSPACE = re.compile(
    r"(?P<key>\d+)-\d+ - (?P<name>[^/]+?) ?- (?P<time>\w{3} \d\d?, \d{4} \d{3,4} [AP]M)(?: - |/)(?P<file>.+)"
)


def _canvas(found: re.Match[str], files: Files) -> _Part:
    return _Part(HandIn(found["key"], found["name"] or "", called_late=bool(found["late"])), found["file"])


def _moodle(found: re.Match[str], files: Files) -> _Part:
    return _Part(HandIn(found["key"] or "", found["name"]), found["file"] if found["plugin"] == "file" else None)


def _blackboard(found: re.Match[str], files: Files) -> _Part:
    # Both the title and the user name may hold a `_`; the receipt tells them apart.
    receipt = text_of(files.get(f"{found['who']}_attempt_{found['day']}-{found['time']}.txt", b"")[:1000])
    person = re.match(r"[^:\n]*: *(.*) \((\S+)\)\s*$", receipt, re.MULTILINE)
    name, key = person.groups() if person else ("", found["who"].rpartition("_")[2])
    return _Part(HandIn(key.lower(), name, f"{found['day']} {found['time'].replace('-', ':')}"), found["file"])


def _brightspace(found: re.Match[str], files: Files) -> _Part:
    written = re.sub(r"(\d\d [AP]M)$", r":\1 +0000", found["time"])
    time = datetime.strptime(written, "%b %d, %Y %I:%M %p %z").strftime("%Y-%m-%d %H:%M:%S")
    return _Part(HandIn(found["key"], found["name"], time), found["file"])


_SYSTEMS: dict[str, tuple[re.Pattern[str], Callable[[re.Match[str], Files], _Part]]] = {
    "Blackboard": (_BLACKBOARD, _blackboard),
    "Moodle": (_MOODLE, _moodle),
    "Brightspace": (_BRIGHTSPACE, _brightspace),
    "Canvas": (canvas_names.PATTERN, _canvas),
}


def is_archive(path: Path) -> bool:
    """Whether an archive, or the folder that a browser unpacked it to, is a class's rather than one student's work."""
    try:
        if path.is_dir():
            names = list(islice(_files_in(path), 200))
        elif not zipfile.is_zipfile(path):
            LIMITS.enforce(path.name, size=path.stat().st_size)
            names = list(unpack(path.name, path.read_bytes(), Tally(path.name, LIMITS)))
        else:
            with zipfile.ZipFile(path) as archive:
                names = [name.replace("\\", "/") for name in archive.namelist() if not name.endswith(("/", "\\"))]
    except (OSError, BadInput, zipfile.BadZipFile, ValueError, NotImplementedError):
        return False
    names = [name for name in names if not is_clutter(name)]
    if (layout := _layout(names)) is None or layout[0] != "Canvas":
        return layout is not None
    # A student's own `lab_1_2026_final.pl` fits Canvas's pattern too.
    named = canvas_names.read_names([name.removeprefix(layout[1]) for name in names], {})
    return len({found["key"] for found in named.values()}) > 1


def open_archive(path: Path, expected: Sequence[str], people: Sequence[RosterEntry] = ()) -> Archive:
    """`read_archive`, for a zip or a folder on disk."""
    try:
        if not path.is_dir():
            LIMITS.enforce(path.name, size=path.stat().st_size)
            return read_archive(path.name, path.read_bytes(), expected, people)
        names = list(islice(_files_in(path), LIMITS.entries + 1))
        LIMITS.enforce(path.name, entries=len(names), size=sum((path / name).stat().st_size for name in names))
        return _sorted_out(path.name, {name: (path / name).read_bytes() for name in names}, expected, people)
    except OSError as error:
        raise BadInput(f"{error.filename or path} cannot be read: {error.strerror}.") from error


def read_archive(name: str, data: bytes, expected: Sequence[str], people: Sequence[RosterEntry] = ()) -> Archive:
    """Who handed in what. `expected` are the assignment's files, and `people` help to read unclear names."""
    if not zipfile.is_zipfile(io.BytesIO(data)) and not is_tar(name, data):
        raise BadInput(f"{name} is not a zip or a tar.gz, or its download was cut short.")
    return _sorted_out(name, unpack(name, data, Tally(name, LIMITS)), expected, people)


def _files_in(folder: Path) -> Iterator[str]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        paths = (Path(parent, name) for name in sorted(names) if not is_clutter(name))
        yield from (path.relative_to(folder).as_posix() for path in paths if path.is_file() and not path.is_symlink())


def _sorted_out(name: str, files: Files, expected: Sequence[str], people: Sequence[RosterEntry]) -> Archive:
    if (layout := _layout(list(files))) is None:
        raise BadInput(f"The files in {name} are not named as by Canvas, Moodle, Blackboard or Brightspace.")
    system, folder = layout
    pattern, read = _SYSTEMS[system]
    files = {path.removeprefix(folder): content for path, content in files.items()}
    if system == "Canvas":
        named = canvas_names.read_names(files, {each.canvas_id: each.name or "" for each in people if each.canvas_id})
    else:
        named = {path: found for path in files if (found := pattern.fullmatch(path[:500]))}
    handed: dict[HandIn, list[tuple[str, bytes]]] = defaultdict(list)
    for path, content in files.items():
        part = _Part(HandIn(path.partition("/")[0], is_stray=True), path)
        with suppress(KeyError, ValueError):
            part = read(named[path], files)
        if path != "index.html":
            handed[part.hand_in] += [(part.file, content)] if part.file else []
    hand_ins = [
        replace(hand_in, files=canvas_names.unrepeated(own, expected) if system == "Canvas" else own)
        for hand_in, own in handed.items()
    ]
    return Archive(system, sorted(hand_ins, key=lambda each: (each.key, each.time or "")))


def _layout(paths: Sequence[str]) -> tuple[str, str] | None:
    """The system that named at least half of the files, and the folder around them if they were zipped again."""
    for folder in ("", *_wrappers(paths)):
        for system, (pattern, _) in _SYSTEMS.items():
            named = sum(bool(pattern.fullmatch(path.removeprefix(folder)[:500])) for path in paths)
            if named and 2 * named >= len(paths):
                return system, folder
    return None


def _wrappers(paths: Sequence[str]) -> list[str]:
    """The folders that hold all of the files, the outermost first."""
    folders = [paths[0][: slash.end()] for slash in islice(re.finditer("/", paths[0]), 5)] if paths else []
    return [folder for folder in folders if all(path.startswith(folder) for path in paths)]
