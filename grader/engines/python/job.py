"""The files and the command with which a Python sandbox starts."""

import importlib.util
import marshal
import sys
from functools import cache
from pathlib import Path

from grader.model.files import Files
from grader.model.runner import Job

SOURCES = Path(__file__).parents[2] / "runtimes" / "python"
START = "import sys; sys.path[0] = '/runtime'; from _grader.main import main; del sys.path[0]; main()"
UNCHECKED = (1).to_bytes(4, "little")
"""Flags of a .pyc file that is used without a look at its source (PEP 552)."""


@cache
def job() -> Job:
    files: dict[str, bytes] = {}
    for source in sorted(SOURCES.rglob("*.py")):
        path = source.relative_to(SOURCES)
        files |= _with_bytecode(path if path.parts[0] == "helpers" else "_grader" / path, source.read_bytes())
    return Job("python", ("-S", "-c", START), files)


def _with_bytecode(path: Path, source: bytes) -> Files:
    """The sandbox cannot keep a cache, so it gets one. An interpreter of another version passes it over."""
    code = compile(source, f"/runtime/{path}", "exec", dont_inherit=True)
    compiled = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(source) + marshal.dumps(code)
    return {str(path): source, f"{path.parent}/__pycache__/{path.stem}.{sys.implementation.cache_tag}.pyc": compiled}
