"""The Python API. Import it from `grader` itself."""

import os
from collections.abc import Mapping
from pathlib import Path

from grader import intake
from grader.grading import cached_plan, grade
from grader.model.errors import BadAssignment, BadInput, GraderFault
from grader.model.report import Finding, Note, ProblemReport, Report
from grader.sandbox import Bubblewrap
from grader.spec import load, read_folder

__all__ = ["BadAssignment", "BadInput", "Finding", "Grader", "GraderFault", "Note", "ProblemReport", "Report"]


class Grader:
    """Grades submissions to one assignment, as `grader check` does. Threads may share one.

    Making it works out the assignment's cases, or finds them in the cache. Raises `BadInput` and `GraderFault`.
    """

    def __init__(self, assignment: str | os.PathLike[str]) -> None:
        folder = Path(assignment)
        self._runner = Bubblewrap.from_environment(private=[folder])
        self._assignment = load(read_folder(folder), folder.resolve().name)
        self._wanted = intake.Wanted.of(self._assignment)
        self._plan = cached_plan(self._assignment, self._runner)

    def check(self, submission: str | os.PathLike[str]) -> Report:
        """The report on a file, a notebook, a folder or an archive. Raises `BadInput` if that cannot be graded."""
        files = intake.read_path(Path(submission), self._wanted).files
        return grade(self._plan, files, self._runner, os.fspath(submission))

    def check_files(self, files: Mapping[str, bytes], name: str = "submission") -> Report:
        """The same for files in memory, by their names."""
        accepted = intake.receive(list(files.items()), self._wanted).files
        return grade(self._plan, accepted, self._runner, name)
