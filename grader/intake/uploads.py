"""From uploaded files to a submission's files."""

import posixpath
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from grader.intake.archive import is_packed, unpack
from grader.intake.attachments import attachments
from grader.intake.content import is_blank, is_notebook, other_format
from grader.intake.entries import inner_path
from grader.intake.limits import MAX_SOURCE_BYTES, MEGABYTE, SUBMISSION, Refused, Tally
from grader.intake.naming import SUFFIXES, is_source, match, not_loaded
from grader.intake.notebooks import read_notebook
from grader.intake.wanted import Wanted
from grader.model.files import Files, is_attachment, is_clutter
from grader.model.text import text_of
from grader.model.wording import listed

_LONGEST_PATH = 200


@dataclass(frozen=True)
class Received:
    files: Files
    """The expected files under their expected names, and the source files beside them.

    At least one expected file is there, but perhaps not all: part of the work earns part of the points.
    """
    origins: Mapping[str, str]
    """The path under which each of them was handed in."""
    ungraded: Files
    """The student's notebooks as they came, and their source files that lay outside the program's folder."""
    mistake: str | None
    """Why this is not what the student meant to hand in, and is not worth an attempt."""


def accept(uploads: Sequence[tuple[str, bytes]], expected: Sequence[str], language: str) -> Files:
    """The files of `receive`, for an author's own files, where only the expected names matter."""
    return receive(uploads, Wanted(expected, language)).files


def receive(
    uploads: Sequence[tuple[str, bytes]], wanted: Wanted, within: Tally | None = None, chosen: Collection[str] = ()
) -> Received:
    """Unpack an upload and pick its files. Where that raises `Unclear`, one of the candidates can be `chosen`."""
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
        if is_packed(path, data):
            found = unpack(path, data, tally)
        else:
            tally.add(entries=1, size=len(data))
            found = {path: data}
        for inner, content in found.items():
            if files.setdefault(inner, content) != content:
                raise Refused(f"Two different files are named {inner}. Hand in only one of them.")
    return select(files, wanted, chosen)


def select(sent: Files, wanted: Wanted, chosen: Collection[str] = ()) -> Received:
    """Pick a submission's files from the content of a folder."""
    attached = attachments(sent, [name for name in wanted.files if is_attachment(name)])
    files, notebooks, unreadable = _with_notebooks_read(sent, wanted.language)
    taken = {}
    if not all(map(is_attachment, wanted.files)):
        # Beside a proof, a figure or a document is not a program that was saved wrongly.
        rest = {path: data for path, data in files.items() if not attached or path in notebooks or _is_code(path)}
        taken = match(rest, wanted, [path for path in notebooks if notebooks[path] == path], chosen)
    if not taken and unreadable:
        raise unreadable[0]
    if not taken and not attached:
        raise Refused(_nothing_expected(sent, wanted))

    places = {**(_arrange(files, taken, wanted.language) if taken else {}), **attached}
    arranged = {name: files[path] for name, path in places.items()}
    ungraded = {
        _shown(path): data
        for path, data in sent.items()
        if is_notebook(path, data) or (is_source(path, wanted.language) and path not in places.values())
        if not wanted.is_untouched(data)
    }
    origins = {name: _shown(notebooks.get(path, path)) for name, path in places.items()}
    return Received(arranged, origins, ungraded, None if attached else _mistake(arranged, origins, wanted))


def _with_notebooks_read(sent: Files, language: str) -> tuple[Files, dict[str, str], list[Refused]]:
    """The files with code in place of each notebook, the notebook that each such file is from, and any refusals."""
    files = dict(sent)
    notebooks: dict[str, str] = {}
    unreadable: list[Refused] = []
    for path in [path for path, data in sent.items() if is_notebook(path, data)]:
        del files[path]
        try:
            if sum(len(files[each]) for each in notebooks) > MAX_SOURCE_BYTES:
                raise Refused(f"The notebooks hold more than the limit of {MAX_SOURCE_BYTES // MEGABYTE} MB of code.")
            found = read_notebook(path, sent[path], language)
        except Refused as refusal:
            unreadable.append(refusal)
            continue
        for inner in sorted(found.keys() - files.keys()):
            files[inner], notebooks[inner] = found[inner], path
    return files, notebooks, unreadable


def _is_code(path: str) -> bool:
    return posixpath.splitext(path.lower())[1] in ("", ".txt") or any(is_source(path, each) for each in SUFFIXES)


def _nothing_expected(files: Files, wanted: Wanted) -> str:
    if all(map(is_attachment, wanted.files)):
        return f"There is no PDF, PNG or JPEG in what was handed in. This assignment expects {wanted.files[0]}."
    found = [f"{path} is {kind}" for path in list(files)[:3] if (kind := other_format(files[path]))]
    return (
        f"There is no {wanted.language.title()} program ({SUFFIXES[wanted.language][0]}) in what was handed in"
        f"{': ' if found else ''}{', '.join(found)}. This assignment expects {', '.join(wanted.files)}."
    )


def _arrange(files: Files, taken: dict[str, str], language: str) -> dict[str, str]:
    """`taken`, and the source files beside those, by the names that they get."""
    for path in taken.values():
        if kind := other_format(files[path]):
            raise Refused(f"{path} is {kind}, not {language.title()} source. Hand in the program as plain UTF-8 text.")
        _enforce_size(path, files[path])
    if all(is_blank(files[path]) for path in taken.values()):
        raise Refused(f"{next(iter(taken.values()))} is empty. Save your work, and hand it in again.")

    places = dict(taken)
    root = min((_root(name, path) for name, path in taken.items()), key=len)
    for path in sorted(files):
        beside = path.startswith(root) and path not in taken.values() and is_source(path, language)
        if beside and _fits(path.removeprefix(root), places) and not other_format(files[path]):
            _enforce_size(path, files[path])
            places[path.removeprefix(root)] = path
    return places


def _mistake(files: Files, origins: Mapping[str, str], wanted: Wanted) -> str | None:
    """The untouched starter, or files of other names that have nothing to do with this assignment."""
    expected = [name for name in wanted.files if name in files]
    helpers = [name for name in files if name not in expected]
    unused = not_loaded(helpers, [files[name] for name in expected])
    sent = listed([origins[name] for name in expected])
    if all(wanted.is_untouched(data) for name, data in files.items() if name not in unused):
        return f"Nothing in {sent} differs from the course's starter. Save your work, and hand in that file."
    if not wanted.asked or any(_stem(name) in _stem(origins[name]) for name in expected):
        return None
    asked = set().union(*wanted.asked.values())
    if all(asked.isdisjoint(re.findall(r"\w+", text_of(data))) for data in files.values()):
        return (
            f"Nothing that this assignment asks for is in {sent}. "
            f"If you did mean to hand that in, name it {listed(expected)}."
        )
    return None


def _stem(path: str) -> str:
    return posixpath.basename(path).lower().partition(".")[0]


def _shown(path: str) -> str:
    return "".join(sign if sign.isprintable() else "_" for sign in path[-_LONGEST_PATH:])


def _root(name: str, path: str) -> str:
    """The folders that wrap the submission, given that `path` is taken for `name`."""
    return "".join(f"{folder}/" for folder in path.split("/")[: -len(name.split("/"))])


def _fits(path: str, others: Collection[str]) -> bool:
    """Whether a file can be written to a folder that holds the `others`."""
    clashes = any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in others)
    return path.isprintable() and len(path.encode()) <= _LONGEST_PATH and not clashes


def _enforce_size(path: str, data: bytes) -> None:
    if len(data) > MAX_SOURCE_BYTES:
        raise Refused(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // MEGABYTE} MB for a source file.")
