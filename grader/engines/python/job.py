"""The files and the command with which a Python sandbox starts."""

import importlib.util
import io
import marshal
import sys
import zipfile
from dataclasses import replace
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from grader.model.errors import GraderFault
from grader.model.files import Files
from grader.model.runner import Job

SOURCES = Path(__file__).parents[2] / "runtimes" / "python"
START = "import sys; sys.path[0] = '/runtime'; from _grader.main import main; del sys.path[0]; main()"
UNCHECKED = (1).to_bytes(4, "little")
"""Flags of a .pyc file that is used without a look at its source (PEP 552)."""
PYTEST = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
RARELY_IMPORTED = ("pygments/lexers/", "pygments/styles/")


@cache
def job() -> Job:
    files: dict[str, bytes] = {}
    for source in sorted(SOURCES.rglob("*.py")):
        path = source.relative_to(SOURCES)
        files |= _with_bytecode(path if path.parts[0] == "helpers" else "_grader" / path, source.read_bytes())
    return Job("python", ("-S", "-c", START), files)


@cache
def job_with_pytest() -> Job:
    """The sandbox cannot see our own packages, so pytest goes along as a zip."""
    from importlib.metadata import version

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in PYTEST:
            spec = importlib.util.find_spec(name)
            if spec is None or spec.origin is None:
                raise GraderFault(f"`{name}`, which pytest needs, is not installed.")
            if not name.startswith("_") and name != "py":  # some look up their own version
                metadata = f"Name: {name}\nVersion: {version(name)}\n"
                archive.writestr(zipfile.ZipInfo(f"{name}.dist-info/METADATA"), metadata)
            origin = Path(spec.origin)
            top = origin.parent if spec.submodule_search_locations else origin
            for source in sorted(top.rglob("*.py")) if top.is_dir() else [top]:
                path = source.relative_to(top.parent).as_posix()
                archive.writestr(zipfile.ZipInfo(path), source.read_bytes())
                if not path.startswith(RARELY_IMPORTED):
                    archive.writestr(
                        zipfile.ZipInfo(f"{path}c"), _pyc(SourceFileLoader(name, str(source)).get_code(name))
                    )
    return replace(job(), runtime={**job().runtime, "pytest.zip": packed.getvalue()})


def _with_bytecode(path: Path, source: bytes) -> Files:
    """The sandbox cannot keep a cache, so it gets one. An interpreter of another version passes it over."""
    compiled = _pyc(compile(source, f"/runtime/{path}", "exec", dont_inherit=True))
    return {str(path): source, f"{path.parent}/__pycache__/{path.stem}.{sys.implementation.cache_tag}.pyc": compiled}


def _pyc(code: CodeType | None) -> bytes:
    return importlib.util.MAGIC_NUMBER + UNCHECKED + bytes(8) + marshal.dumps(code)
