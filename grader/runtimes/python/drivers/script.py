"""Runs a file as `python FILE ARGUMENTS < INPUT` does, and collects what it prints and writes.

Each case needs a process of its own.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys

from ..program import FOLDER, WORK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from ..program import Program

    Case = tuple[tuple[str, ...], str, dict[str, str]]
    """The arguments, the standard input, and the files to read."""
    Settings = tuple[str, tuple[str, ...], tuple[str, ...], int, str | None]
    """The file, the outputs to return, those that must not be there yet, the longest text, and a rounding mode."""

MOST_PRINTED = 8 << 20
"""Bytes after which a program counts as printing for ever."""
STREAMS = {"stdout": 1, "stderr": 2}
BUFFERED = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)


class Script:
    """The target: the program, not imported, and the way to end its process."""

    def __init__(self, program: Program, stop: Callable[[str], None]) -> None:
        self.program, self.stop = program, stop
        for source in program.sources.values():  # once, and not in each case's process
            try:
                source.whole()
            except SyntaxError:  # the run will meet it again
                continue


class CappedFile(io.FileIO):
    def __init__(self, descriptor: int, stop: Callable[[str], None]) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._stop = stop

    def write(self, data: Any) -> int:
        if self.tell() > MOST_PRINTED:
            self._stop("output")
        return super().write(data)


def call(script: Script, case: Case, settings: Settings) -> object:
    """Each output's text, or `None` for a missing file; what it printed with its prompts; and its exit status."""
    (arguments, stdin, files), (path, outputs, stale, longest, rounding) = case, settings
    _lay_out(files, stale)
    os.dup2(_temporary_file(stdin.encode()), 0)
    captured = {name: _capture(name, script.stop) for name in STREAMS if name in outputs}
    prompts = _record_prompts()
    if rounding:
        from .rounded import set_rounding

        set_rounding(rounding)
    status = _run(script.program, path, arguments)

    def text(data: bytes | None) -> str | None:
        return None if data is None else data.decode(errors="backslashreplace")[:longest]

    found: dict[str, bytes | None] = {name: os.pread(file, MOST_PRINTED, 0) for name, file in captured.items()}
    found["status"] = b"%d" % status
    prompted = found.get("stdout") if prompts else None
    if prompted:
        found["stdout"] = _without(prompted, prompts)
    texts = [text(found[name] if name in found else _written(name)) for name in outputs]
    return texts, text(prompted), status


def _lay_out(files: dict[str, str], stale: tuple[str, ...]) -> None:
    for name in filter(os.path.isfile, stale):
        os.remove(name)
    for name, text in files.items():
        os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
        with open(name, "wb") as file:
            file.write(text.encode())


def _temporary_file(data: bytes = b"") -> int:
    descriptor = os.open(WORK, os.O_TMPFILE | os.O_RDWR, 0o600)
    os.pwrite(descriptor, data, 0)
    return descriptor


def _capture(name: str, stop: Callable[[str], None]) -> int:
    """Send a stream to a real file, which also gets what is written to its descriptor."""
    os.dup2(file := _temporary_file(), STREAMS[name])
    stream = io.TextIOWrapper(io.BufferedWriter(CappedFile(STREAMS[name], stop)), "utf-8", "surrogateescape")
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)
    return file


def _record_prompts() -> list[tuple[int, int]]:
    """Make `input` print its prompt. The list gets where each one starts and ends in the standard output."""
    prompts: list[tuple[int, int]] = []
    read = builtins.input

    def position() -> int:
        sys.stdout.flush()
        return os.lseek(1, 0, os.SEEK_CUR)

    def prompt_and_read(prompt: object = "", /) -> str:
        if text := str(prompt):
            start = position()
            sys.stdout.write(text)
            prompts.append((start, position()))
        return read()

    builtins.input = prompt_and_read
    return prompts


def _run(program: Program, path: str, arguments: tuple[str, ...]) -> int:
    """The exit status, after all that Python does when it ends."""
    status = 0
    _make_exit_raise()
    try:
        program.run_as_main(path, arguments)
    except SystemExit as end:
        status = _status(end.code)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    _flush_open_files()
    return status


def _make_exit_raise() -> None:
    """The program's own `os._exit` would take the results along."""
    exit_now, process = os._exit, os.getpid()

    def exit_(status: int) -> Any:
        if os.getpid() == process and sys._getframe(1).f_code.co_filename.startswith(FOLDER):
            raise SystemExit(status)
        exit_now(status)

    os._exit = exit_


def _status(code: object) -> int:
    if code is None or isinstance(code, int):
        return (code or 0) % 256
    print(code, file=sys.stderr)
    return 1


def _flush_open_files() -> None:
    """Many programs never close the file that they write."""
    for file in [each for each in gc.get_objects() if issubclass(type(each), BUFFERED)]:
        try:
            file.flush()
        except (ValueError, OSError):  # it is closed
            continue


def _without(data: bytes, spans: list[tuple[int, int]]) -> bytes:
    starts, ends = zip(*spans, strict=True)
    return b"".join(data[begin:end] for begin, end in zip((0, *ends), (*starts, len(data)), strict=True))


def _written(name: str) -> bytes | None:
    if not os.path.isfile(path := f"{FOLDER}/{name}"):
        return None
    with open(path, "rb") as file:
        return file.read(MOST_PRINTED)
