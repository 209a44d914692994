"""Fixtures that every area shares: the real sandbox, and assignments written inline."""

import os
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from grader import grading, spec
from grader.sandbox import Bubblewrap

ROOT = Path(__file__).parents[1]
SHIPPED = sorted(path.parent for path in ROOT.glob("assignments/*/assignment.yaml"))
FOLDERS = [*SHIPPED, *sorted(path.parent for path in ROOT.glob("tests/cases/*/assignment.yaml"))]
PROLOG_STARTERS = [folder for folder in SHIPPED if any(folder.glob("starter/*.plt"))]

collect_ignore = ["cases"]
pytest_plugins = [f"tests.fixtures.{path.stem}" for path in sorted(ROOT.glob("tests/fixtures/[a-z]*.py"))]
pytest.register_assert_rewrite(*pytest_plugins)  # before one of them imports another

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def as_files(files):
    return {
        name: textwrap.dedent(data).lstrip("\n").encode() if isinstance(data, str) else data
        for name, data in files.items()
    }


@dataclass
class Built:
    """An assignment with its plan."""

    assignment: spec.Assignment
    plan: grading.Plan
    runner: Bubblewrap

    def grade(self, program, only=None):
        """The report on one file's text or bytes, or on a dict of files."""
        files = program if isinstance(program, dict) else {self.assignment.submit[0]: program}
        return grading.grade(self.plan, as_files(files), self.runner, "submission", only)

    def problem(self, program, id_=None):
        """The report on one problem, by default the first."""
        return self.grade(program, [id_ or next(iter(self.assignment.problems))]).problems[0]

    def kinds(self, program, id_=None):
        return [finding.kind for finding in self.problem(program, id_).findings]

    def verify(self):
        return grading.verify(self.assignment, self.plan, self.runner)


@pytest.fixture(scope="session", autouse=True)
def plan_cache(tmp_path_factory):
    """One cache for the whole run, its parallel workers and the commands that it starts; never the user's own."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared / "cache"))
        yield


@pytest.fixture(scope="session")
def runner():
    return Bubblewrap.from_environment()


@pytest.fixture(scope="session")
def build(runner, plan_cache):
    """`build(yaml, {"solution/a.pl": text})`, or `build(folder)` with a Path from the top of the checkout."""
    built = {}

    def build(source, files=None):
        if isinstance(source, Path):
            assignment = spec.load(spec.read_folder(ROOT / source), source.name)
        else:
            assignment = spec.load(as_files({"assignment.yaml": source, **(files or {})}), "inline")
        if assignment.digest not in built:
            built[assignment.digest] = Built(assignment, grading.cached_plan(assignment, runner), runner)
        return built[assignment.digest]

    return build
