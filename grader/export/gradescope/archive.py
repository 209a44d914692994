"""Packs an assignment, with the part of the grader that grades it, as Gradescope's autograder zip."""

import io
import stat
import zipfile
from importlib import metadata
from pathlib import Path

from grader.model.errors import GraderFault
from grader.spec import Assignment

HERE = Path(__file__).parent
PACKAGE = HERE.parents[1]
SCRIPTS = ("setup.sh", "run_autograder")
LAYERS = (
    "checks",
    "engines",
    "export",
    "grading",
    "intake",
    "model",
    "oracles",
    "render",
    "runtimes",
    "sandbox",
    "spec",
)
LIBRARIES = (
    *("beautifulsoup4", "cachetools", "click", "filetype", "platformdirs", "psutil", "pydantic", "pyseccomp"),
    *("pytest", "rich", "ruamel.yaml"),
)
"""What those layers import."""


def archive(assignment: Assignment) -> bytes:
    """It holds the solution. The same assignment and grader always give the same bytes."""
    if missing := [layer for layer in LAYERS if not any((PACKAGE / layer).rglob("*.py"))]:
        raise GraderFault(f"LAYERS lists packages that are not in {PACKAGE}: {', '.join(missing)}.")
    files = {name: (HERE / name).read_bytes() for name in SCRIPTS}
    files["language"] = assignment.language.encode()
    files["requirements.txt"] = "".join(f"{name}=={metadata.version(name)}\n" for name in LIBRARIES).encode()
    files |= {f"assignment/{path}": data for path, data in assignment.grading_files().items()}
    for path in (PACKAGE / "__init__.py", *(path for layer in LAYERS for path in (PACKAGE / layer).rglob("*"))):
        if path.is_file() and "__pycache__" not in path.parts:
            files[f"grader/{path.relative_to(PACKAGE)}"] = path.read_bytes()

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as zipped:
        for name, data in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | (0o700 if name in SCRIPTS else 0o600)) << 16
            zipped.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
