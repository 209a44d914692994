"""Describes a call that gave no result, in terms of the program's own lines."""

from __future__ import annotations

import sys

from .program import FOLDER
from .wire import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType

    from .program import Program

LONGEST_TEXT = 600
MOST_FRAMES = 8


def describe(cause: str, text: str = "", frames: list[tuple[str, int]] | None = None) -> bytes:
    places = [[path.removeprefix(f"{FOLDER}/"), line] for path, line in frames or []]
    return f'{{"failure":{encode([cause, text[:LONGEST_TEXT], places])}}}\n'.encode()


def of_exception(error: BaseException, program: Program) -> bytes:
    frames, entry = [], error.__traceback__
    while entry:
        frames.append((entry.tb_frame.f_code.co_filename, entry.tb_lineno))
        entry = entry.tb_next
    if isinstance(error, SyntaxError) and (error.filename or "").startswith(FOLDER):
        return describe("syntax", f"{type(error).__name__}: {error.msg}", [(error.filename or "", error.lineno or 1)])
    return describe(_cause(error), _text(error), _own(frames, program))


def of_limit(cause: str, is_stuck: bool, program: Program) -> bytes:
    """Where the program is now. For a spent budget, the loops that it is in say more than the line."""
    frames = []
    frame: FrameType | None = sys._getframe()
    while frame:
        frames.append((frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    frames = _own(frames[::-1], program)
    loops = [(path, loop.first) for path, line in frames for loop in program.sources[path].loops_around(line)]
    is_spent = cause in ("steps", "cpu", "loop", "no_way_out")
    return describe(cause, "stuck" if is_stuck else "", loops if loops and is_spent else frames)


def _own(frames: list[tuple[str, int]], program: Program) -> list[tuple[str, int]]:
    """The program's frames, innermost last, with a recursion's repeats left out."""
    innermost_first = dict.fromkeys(frame for frame in reversed(frames) if frame[0] in program.sources and frame[1])
    return list(innermost_first)[:MOST_FRAMES][::-1]


def _cause(error: BaseException) -> str:
    causes = {
        RecursionError: "recursion",
        MemoryError: "memory",
        SystemExit: "exit",
        EOFError: "input",
        ModuleNotFoundError: "import",
        NotImplementedError: "unwritten",
    }
    return causes.get(type(error), "error")


def _text(error: BaseException) -> str:
    try:
        said = str(error)
    except BaseException:
        said = ""
    return f"{type(error).__name__}: {said}" if said else type(error).__name__
