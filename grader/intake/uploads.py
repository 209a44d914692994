"""From uploaded files to a submission's files."""

import posixpath
from collections.abc import Sequence

from grader.intake.archive import inner_path, is_zip, unpack
from grader.intake.attachments import attachments
from grader.intake.content import is_blank, other_format
from grader.intake.limits import MAX_SOURCE_BYTES, MEGABYTE, SUBMISSION, Refused, Tally
from grader.intake.naming import SUFFIXES, is_source, match
from grader.model.files import Files, is_attachment, is_clutter

_LONGEST_PATH = 200


def accept(
    uploads: Sequence[tuple[str, bytes]], expected: Sequence[str], language: str, within: Tally | None = None
) -> Files:
    """The expected files under their expected names, and the source files beside them, byte for byte.

    At least one expected file is there, but perhaps not all: part of the work earns part of the points.
    """
    if not uploads:
        raise Refused("No file was handed in. Choose a file first.")
    SUBMISSION.enforce("The upload", entries=len(uploads), size=sum(len(data) for _, data in uploads))
    tally = Tally("The upload", outer=within)
    files: dict[str, bytes] = {}
    for name, data in uploads:
        path = inner_path(name) or posixpath.basename(name.replace("\\", "/"))
        # A file that is sent alone was chosen on purpose, whatever its name.
        if is_clutter(path) and len(uploads) > 1:
            continue
        if is_zip(path, data):
            found = unpack(path, data, tally)
        else:
            tally.add(entries=1, size=len(data))
            found = {path: data}
        for inner, content in found.items():
            if files.setdefault(inner, content) != content:
                raise Refused(f"Two different files are named {inner}. Hand in only one of them.")
    if (
        len(files) == len(expected) == 1
        and not any(is_zip(*each) for each in uploads)
        and not is_attachment(expected[0])
    ):
        return _arrange(files, {expected[0]: next(iter(files))}, language)
    return select(files, expected, language)


def select(files: Files, expected: Sequence[str], language: str) -> Files:
    """Pick a submission's files from the content of a folder."""
    attached = attachments(files, [name for name in expected if is_attachment(name)])
    programs = [name for name in expected if not is_attachment(name)]
    taken = match(files, programs, language) if programs else {}
    if not taken and attached:
        return attached
    if not programs:
        raise Refused(f"There is no PDF, PNG or JPEG in what was handed in. This assignment expects {expected[0]}.")
    if not taken:
        found = [f"{path} is {kind}" for path in list(files)[:3] if (kind := other_format(files[path]))]
        raise Refused(
            f"There is no {language.title()} file ({SUFFIXES[language][0]}) in what was handed in"
            f"{': ' if found else ''}{', '.join(found)}. This assignment expects {', '.join(expected)}."
        )
    return {**_arrange(files, taken, language), **attached}


def _arrange(files: Files, taken: dict[str, str], language: str) -> Files:
    for path in taken.values():
        if kind := other_format(files[path]):
            raise Refused(f"{path} is {kind}, not {language.title()} source. Hand in the program as plain UTF-8 text.")
        _enforce_size(path, files[path])
    if all(is_blank(files[path]) for path in taken.values()):
        raise Refused(f"{next(iter(taken.values()))} is empty. Save your work, and hand it in again.")

    arranged = {name: files[path] for name, path in taken.items()}
    root = min((_root(name, path) for name, path in taken.items()), key=len)
    for path in sorted(files):
        beside = path.startswith(root) and path not in taken.values() and is_source(path, language)
        if beside and _fits(path.removeprefix(root), arranged) and not other_format(files[path]):
            _enforce_size(path, files[path])
            arranged[path.removeprefix(root)] = files[path]
    return arranged


def _root(name: str, path: str) -> str:
    """The folders that wrap the submission, given that `path` is taken for `name`."""
    return "".join(f"{folder}/" for folder in path.split("/")[: -len(name.split("/"))])


def _fits(path: str, files: Files) -> bool:
    """Whether a file can be written to a folder that holds `files`."""
    clashes = any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in files)
    return path.isprintable() and len(path.encode()) <= _LONGEST_PATH and not clashes


def _enforce_size(path: str, data: bytes) -> None:
    if len(data) > MAX_SOURCE_BYTES:
        raise Refused(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // MEGABYTE} MB for a source file.")
