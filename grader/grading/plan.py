"""An assignment's cases and the solution's answers to them."""

import io
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from grader import checks
from grader.checks.base import Bench, ProblemPlan
from grader.model.errors import AuthorError, BadAssignment, GraderFault, Mistake
from grader.model.files import digest
from grader.model.runner import Runner
from grader.spec import Assignment, load

PLANNING_CODE = ("checks", "engines", "grading", "model", "oracles", "runtimes", "spec")


@dataclass(frozen=True)
class Plan:
    """All that grading needs. It holds the solution, so it is as secret as that is."""

    key: str
    assignment: Assignment
    """Made of `grading_files` alone: it has no name, statement or samples, which the key does not cover."""
    problems: Mapping[str, ProblemPlan]

    def to_bytes(self) -> bytes:
        """Only for `from_bytes` of the same code, which the key ensures."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("key", self.key)
            for path, data in self.assignment.files.items():
                archive.writestr(f"files/{path}", data)
            for id_, problem in self.problems.items():
                archive.writestr(f"problems/{id_}", problem.model_dump_json())
        return packed.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = [name for name in archive.namelist() if name.startswith("files/")]
            assignment = load({name.removeprefix("files/"): archive.read(name) for name in names}, "")
            problems = {
                id_: problem.plan_type.model_validate_json(archive.read(f"problems/{id_}"))
                for id_, problem in assignment.problems.items()
            }
            return cls(archive.read("key").decode(), assignment, problems)


def plan_key(assignment: Assignment, runner: Runner) -> str:
    """Changes whenever the plan might: with the assignment, the grader's own code or the interpreter."""
    parts = {
        "assignment": digest(assignment.grading_files()),
        "grader": _fingerprint(),
        "engine": runner.version(assignment.language),
    }
    return digest({name: part.encode() for name, part in parts.items()})


def compile_plan(assignment: Assignment, runner: Runner) -> Plan:
    """Run the solution on every case. Raises `BadAssignment` and `GraderFault`."""
    bare = load(assignment.grading_files(), "")
    problems: dict[str, ProblemPlan] = {}
    mistakes: list[Mistake] = []
    with Bench(bare.material, bare.material.solution, runner) as bench:
        for id_, problem in bare.problems.items():
            try:
                problems[id_] = checks.steps(bare.language).compile_problem(problem, bench)
            except AuthorError as error:
                mistakes.append(assignment.locate(id_, error))
            except BadAssignment as error:
                mistakes += error.mistakes
    if mistakes:
        raise BadAssignment(list(dict.fromkeys(mistakes)))
    return Plan(plan_key(assignment, runner), bare, problems)


@cache
def _fingerprint() -> str:
    root = Path(__file__).parents[1]
    if missing := [layer for layer in PLANNING_CODE if not any((root / layer).rglob("*.py"))]:
        raise GraderFault(f"PLANNING_CODE lists packages that are not in {root}: {', '.join(missing)}.")
    sources = (
        path for layer in PLANNING_CODE for suffix in ("py", "pl") for path in (root / layer).rglob(f"*.{suffix}")
    )
    return digest({path.relative_to(root).as_posix(): path.read_bytes() for path in sources})
