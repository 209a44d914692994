"""Plans kept on disk between commands. The service keeps its own in the database."""

import tempfile
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

import platformdirs

from grader.grading.plan import Plan, compile_plan, plan_key
from grader.model.runner import Runner
from grader.spec import Assignment

PLANS_KEPT = 200


def cached_plan(assignment: Assignment, runner: Runner, folder: Path | None = None) -> Plan:
    """`compile_plan`, remembered in `folder` (default: the user's cache). A cache that fails only costs time."""
    folder = folder or platformdirs.user_cache_path("steadfast") / "plans"
    file = folder / f"{plan_key(assignment, runner)}.plan"
    with suppress(OSError, zipfile.BadZipFile, zlib.error):
        plan = Plan.from_bytes(file.read_bytes())
        with suppress(OSError):
            file.touch()
        return plan
    plan = compile_plan(assignment, runner)
    with suppress(OSError):
        _store(plan, file)
    return plan


def _store(plan: Plan, file: Path) -> None:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".plan", delete=False) as unfinished:
        unfinished.write(plan.to_bytes())
    Path(unfinished.name).replace(file)
    for stale in sorted(file.parent.glob("*.plan"), key=lambda path: path.stat().st_mtime)[:-PLANS_KEPT]:
        stale.unlink()
