"""Grades what `grader check` was given, and prints each report as it comes."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from grader import intake
from grader.cli import BAD_INPUT, CANNOT_WORK, FINDINGS
from grader.cli.terminal import assignment_in, progress, show
from grader.grading import Submission, cached_plan, grade_all
from grader.grading.parallel import cores
from grader.model.errors import BadInput, GraderFault
from grader.model.files import Files
from grader.model.report import Report
from grader.sandbox import Bubblewrap, Prestarted
from grader.spec import Assignment


def check(folder: Path, paths: Sequence[str], *, as_json: bool, jobs: int | None) -> int:
    """Returns the exit status: the worst that any submission earned."""
    runner = Prestarted(Bubblewrap.from_environment(private=[folder]))
    with assignment_in(folder) as assignment:
        plan = cached_plan(assignment, runner)

    statuses: list[int] = []
    with progress("Grading", len(paths)) as advance:

        def fail(name: str, error: Exception, status: int) -> None:
            from grader.render.text import harmless

            show(harmless(f"{name}: not graded. {error}"), err=True)
            statuses.append(status)
            advance()

        submissions = _read(paths, assignment, lambda name, error: fail(name, error, BAD_INPUT))
        for submission, outcome in grade_all(plan, submissions, runner, min(jobs or cores(), len(paths))):
            if isinstance(outcome, GraderFault):
                fail(submission.name, GraderFault(f"The grader cannot work here: {outcome}"), CANNOT_WORK)
                continue
            _print(outcome, submission.files, as_json)
            statuses.append(FINDINGS if outcome.has_findings else 0)
            advance()

    if len(statuses) > 1 and not as_json:
        right, wrong = statuses.count(0), statuses.count(FINDINGS)
        show(
            f"{len(statuses)} submissions: {right} with full marks, {wrong} with findings, "
            f"{len(statuses) - right - wrong} not graded."
        )
    return max(statuses)


def _read(
    paths: Sequence[str], assignment: Assignment, refused: Callable[[str, BadInput], None]
) -> Iterator[Submission]:
    for path in paths:
        name = click.format_filename(path)
        try:
            yield Submission(name, intake.read_path(Path(path), assignment.submit, assignment.language))
        except BadInput as error:
            refused(name, error)


def _print(report: Report, files: Files, as_json: bool) -> None:
    if as_json:
        print(report.as_json(), flush=True)
    else:
        from grader.render.text import styled

        show(styled(report, files), "")
