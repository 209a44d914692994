"""What the commands that grade share: finding the assignment, and talking to a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from grader.model.errors import BadAssignment, BadInput
from grader.spec import Assignment, load, read_folder
from grader.spec.folder import YAML, canonical

if TYPE_CHECKING:
    from rich.text import Text


@contextmanager
def assignment_in(path: Path) -> Iterator[Assignment]:
    """The assignment in a folder. Mistakes found in the block get paths that an editor can open."""
    folder = folder_of(path)
    try:
        yield load(read_folder(folder), folder.resolve().name)
    except BadAssignment as error:
        raise BadAssignment([replace(each, file=str(folder / each.file)) for each in error.mistakes]) from None


def folder_of(path: Path) -> Path:
    """People also name an assignment by its assignment.yaml."""
    return path.parent if path.is_file() and canonical(path.name) == YAML else path


def write(file: Path, data: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        raise BadInput(f"{file} cannot be written: {error.strerror}.") from error


def show(*lines: "Text | str", err: bool = False) -> None:
    """Print without wrapping, so that a query can be pasted, and without reading markup into users' text."""
    from rich.console import Console

    Console(stderr=err, soft_wrap=True, markup=False, emoji=False, highlight=False).print(*lines, sep="\n")


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[], None]]:
    """A bar on standard error, if that is a terminal. Call what it yields after each step."""
    if total < 2 or not sys.stderr.isatty():
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # It is redrawn by hand because a thread to do it would not survive our forks well.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(what, total=total)
        yield lambda: bar.update(task, advance=1, refresh=True)
