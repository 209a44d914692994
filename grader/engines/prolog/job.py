"""The runtime as a saved state, which starts several times faster than its source."""

import tempfile
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

import platformdirs

from grader.model.errors import GraderFault
from grader.model.files import Files, digest
from grader.model.material import Dialect
from grader.model.runner import MEGABYTE, Job, Runner, Stopped

SOURCES = Path(__file__).parents[2] / "runtimes" / "prolog"
PLAIN = ("--quiet", "--no-packs", "--no-tty", "-f", "none")
STATES_KEPT = 12

_jobs: dict[tuple[str, bool, Dialect], Job] = {}


def job(runner: Runner, dialect: Dialect, *, clpfd: bool) -> Job:
    """clpfd takes half a second to load, so programs that mention it get a state that has it. So does a dialect."""
    key = (runner.version("prolog"), clpfd and dialect == "swi", dialect)
    if key not in _jobs:
        _jobs[key] = Job("prolog", ("-x", "/runtime/state", "--"), {"state": _state(runner, *key)})
    return _jobs[key]


def operators(dialect: Dialect) -> str:
    """Directives that declare the dialect's operators."""
    return _sources().get(f"dialects/{dialect}/operators.pl", b"").decode()


@cache
def _sources() -> Files:
    return {path.relative_to(SOURCES).as_posix(): path.read_bytes() for path in sorted(SOURCES.rglob("*.pl"))}


def _state(runner: Runner, version: str, clpfd: bool, dialect: Dialect) -> bytes:
    """Remembered in the user's cache. A cache that fails only costs time."""
    name = digest({**_sources(), "engine": f"{version} {clpfd} {dialect}".encode()})
    file = platformdirs.user_cache_path("steadfast") / "states" / f"{name}.state"
    with suppress(OSError):
        return file.read_bytes()
    state = _build(runner, clpfd, dialect)
    with suppress(OSError):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".state", delete=False) as unfinished:
            unfinished.write(state)
        Path(unfinished.name).replace(file)
        for stale in sorted(file.parent.glob("*.state"), key=lambda path: path.stat().st_mtime)[:-STATES_KEPT]:
            stale.unlink()
    return state


def _build(runner: Runner, clpfd: bool, dialect: Dialect) -> bytes:
    goal = f"grader_build:build([{'clpfd' if clpfd else ''}], {dialect})"
    arguments = (*PLAIN, "-g", goal, "-t", "halt", "/runtime/build.pl")
    with closing(runner.start(Job("prolog", arguments, _sources()))) as process:
        process.allow(cpu_seconds=120, output=64 * MEGABYTE)
        try:
            return bytes.fromhex(process.receive().decode())
        except Stopped as stopped:
            raise GraderFault(f"the Prolog runtime could not be compiled ({stopped.reason}).") from None
