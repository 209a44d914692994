"""Grades what `grader check` was given, and passes each report on as it comes."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import click

from grader import intake
from grader.cli import BAD_INPUT, CANNOT_WORK, FINDINGS
from grader.cli.outputs import JsonLines, JUnit, Output, Pages, Terminal
from grader.cli.terminal import assignment_in, folder_of, progress, show
from grader.grading import Submission, cached_plan, grade_all
from grader.grading.parallel import cores
from grader.model.errors import BadInput, GraderFault
from grader.sandbox import Bubblewrap, Prestarted
from grader.spec import Assignment


def check(
    folder: Path, paths: Sequence[str], *, as_json: bool, junit: Path | None, html: Path | None, jobs: int | None
) -> int:
    """Returns the exit status: the worst that any submission earned."""
    runner = Bubblewrap.from_environment(private=[folder_of(folder)])
    with assignment_in(folder) as assignment:
        plan = cached_plan(assignment, runner)
    outputs: list[Output] = [JsonLines() if as_json else Terminal()]
    outputs += [JUnit(junit)] if junit else []
    outputs += [Pages(html, assignment.title, several=len(paths) > 1)] if html else []
    jobs = min(jobs or cores(), len(paths))

    statuses = {0}
    with progress("Grading", len(paths)) as advance:

        def not_graded(name: str, cause: str, status: int = BAD_INPUT) -> None:
            from grader.render.text import harmless

            show(harmless(f"{name}: not graded. {cause}"), err=True)
            for output in outputs:
                output.not_graded(name, cause)
            statuses.add(status)
            advance()

        submissions = _read(paths, assignment, not_graded)
        for submission, outcome in grade_all(
            plan, submissions, Prestarted(runner) if len(paths) > jobs else runner, jobs
        ):
            if isinstance(outcome, GraderFault):
                not_graded(submission.name, f"The grader cannot work here: {outcome}", CANNOT_WORK)
                continue
            for output in outputs:
                output.graded(outcome, submission.files)
            statuses.add(FINDINGS if outcome.has_findings else 0)
            advance()
    for output in outputs:
        output.finish()
    return max(statuses)


def _read(paths: Sequence[str], assignment: Assignment, refused: Callable[[str, str], None]) -> Iterator[Submission]:
    for path in paths:
        name = click.format_filename(path)
        try:
            yield Submission(name, intake.read_path(Path(path), assignment.submit, assignment.language))
        except BadInput as error:
            refused(name, str(error))
