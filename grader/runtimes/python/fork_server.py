"""Holds the compiled program and forks a worker for each request.

It runs none of the program's code, unless the import has proved both slow and harmless.
"""

from __future__ import annotations

import builtins
import gc
import os
import sys

from . import drivers, failure, wire
from .call_budget import STUCK_IN_LIBRARY
from .program import FOLDER, RUNTIME, WORK, Program
from .seeding import SEEDER
from .worker import RESULTS, Worker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

HELPERS = f"{RUNTIME}/helpers"
PYTEST = f"{RUNTIME}/pytest.zip"
"""Only a sandbox of `check: pytest` has it."""
KILL = 9
MOST_SKIPPED, MOST_LOOPS = 40, 3
"""How many top-level statements may be skipped for ending their process, and how many for looping."""
SLOW_IMPORT = 0.1
"""Seconds of CPU. A file that fills a table, or tries itself out, should not do so again for every batch."""


def serve() -> None:
    _take_over_streams()
    setup = wire.receive()
    sys.path.append(HELPERS)
    if os.path.exists(PYTEST):
        sys.path.append(PYTEST)
    program = Program(setup["texts"], setup["files"], setup["submitted"], setup["adapter"])
    syntax_errors = {path: error for path in setup["submitted"] if (error := _syntax_error(program, path))}
    if syntax_errors and len(syntax_errors) == len(setup["submitted"]):
        return wire.send(_array([*syntax_errors.values()]))
    wire.send(_array([]))
    for path in syntax_errors:
        program.leave_out(path)
    program.import_libraries()
    SEEDER.take_over()
    wire.send(wire.encode(_packages()).encode())
    worker = Worker(program)
    failures, seconds = ([], 0.0) if setup["is_script"] else _try_import(program, worker)
    if seconds > SLOW_IMPORT:
        program.lay_out()
        worker.preload()
    wire.send(_array([*syntax_errors.values(), *failures]))
    while True:
        _serve_batch(program, worker, wire.receive())


def _take_over_streams() -> None:
    """Printing goes nowhere, and `input()` finds the end of the file."""
    os.dup2(0, wire.FROM_GRADER, inheritable=False)
    os.dup2(1, wire.TO_GRADER, inheritable=False)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    builtins.__dict__.update(exit=sys.exit, quit=sys.exit)  # the site module, which is not loaded, adds these


def _packages() -> list[str]:
    """What can be imported besides the standard library and the program."""
    folders = [HELPERS, *filter(None, os.environ.get("PYTHONPATH", "").split(":"))]
    names = {name.removesuffix(".py") for folder in folders for name in os.listdir(folder)}
    return sorted(name for name in names - {"bin"} if name.isidentifier() and not name.startswith("_"))


def _syntax_error(program: Program, path: str) -> bytes | None:
    try:
        program.source(path)
    except SyntaxError as error:
        return failure.describe("syntax", f"{type(error).__name__}: {error.msg}", [(path, error.lineno or 1)])
    except (ValueError, RecursionError, MemoryError) as error:
        return failure.describe("syntax", f"{type(error).__name__}: {error}", [(path, 1)])
    return None


def _try_import(program: Program, worker: Worker) -> tuple[list[bytes], float]:
    """What goes wrong in an import, and its CPU time. A statement that ends its process is left out from then on."""
    fatal: list[bytes] = []
    loops = 0
    while len(fatal) <= MOST_SKIPPED and loops <= MOST_LOOPS + 1:
        before = sum(os.times()[2:4])
        lines, status = _in_fork(program, lambda: worker.try_import(loops))  # noqa: B023 - called at once
        begun, failures = [], []
        for line in lines:
            if line.startswith(b'["'):
                path, _, number = line[2:-1].rpartition(b'",')
                begun.append((path.decode("unicode_escape"), int(number)))
            elif line == b"null":
                begun.pop()
            elif line.startswith(b'{"failure"'):
                failures.append(line)
        if not begun:
            return fatal + failures, sum(os.times()[2:4]) - before
        program.skipped.add(begun[-1])
        cause = _cause_of_end(lines, status)
        fatal.append(failure.describe(cause, frames=[begun[-1]]))
        loops += cause in ("steps", "cpu", "loop", "no_way_out", "memory")
        if loops == MOST_LOOPS or len(fatal) == MOST_SKIPPED:
            _skip_demos_after(program, *begun[-1])
    return [*fatal, failure.describe("abandoned")], 0


def _skip_demos_after(program: Program, path: str, line: int) -> None:
    demo_lines = program.source(path.removeprefix(f"{FOLDER}/")).demo_lines()
    program.skipped.update((path, later) for later in demo_lines if later > line)


def _cause_of_end(lines: list[bytes], status: int) -> str:
    if lines[-1].startswith(b'{"failure"'):
        return lines[-1].split(b'"')[3].decode()
    return _cause(status)


def _cause(status: int) -> str:
    if status == -STUCK_IN_LIBRARY:
        return "loop"
    return "crash" if status < 0 else "exit"


def _serve_batch(program: Program, worker: Worker, request: dict[str, Any]) -> None:
    """Answer with the results, and the cause of the worker's end in case that came too early."""
    driver = drivers.load(request["driver"])
    if hasattr(driver, "prepare"):  # imports that should be made once, and not in each worker
        driver.prepare(request["settings"])
    lines, status = _in_fork(program, lambda: worker.run(request, driver), request["asks"])
    wire.send(_array([*lines, failure.describe(_cause(status))]))


def _in_fork(program: Program, work: Callable[[], None], asks: bool = False) -> tuple[list[bytes], int]:
    """The lines that a new worker wrote, and its exit code."""
    program.lay_out()
    with open(os.open(WORK, os.O_TMPFILE | os.O_RDWR | os.O_APPEND, 0o600), "rb") as results:
        gc.freeze()  # or the worker's first collection copies every page
        if (worker := os.fork()) == 0:
            try:
                os.setpgid(0, 0)
                os.dup2(results.fileno(), RESULTS, inheritable=False)
                os.close(results.fileno())
                if not asks:
                    os.close(wire.FROM_GRADER)
                    os.close(wire.TO_GRADER)
                work()
            finally:
                os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(worker, 0)[1])
        try:  # noqa: SIM105 - contextlib is slow to import
            os.killpg(worker, KILL)
        except ProcessLookupError:
            pass
        results.seek(0)
        return results.read().split(b"\n")[:-1], status


def _array(lines: list[bytes]) -> bytes:
    return b"[" + b",".join(lines).replace(b"\n", b"") + b"]"
