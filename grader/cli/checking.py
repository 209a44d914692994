"""Grades what `grader check` was given, and passes each report on as it comes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from grader import intake
from grader.cli import BAD_INPUT, CANNOT_WORK, FINDINGS
from grader.cli.outputs import JsonLines, JUnit, Output, Pages, Terminal
from grader.cli.terminal import assignment_in, folder_of, progress, show
from grader.grading import Submission, cached_plan, grade_all
from grader.grading.parallel import cores
from grader.intake.archive import SUFFIXES as PACKED
from grader.model.errors import BadInput, GraderFault
from grader.model.files import Files
from grader.model.wording import suggestion
from grader.sandbox import Bubblewrap, Prestarted
from grader.spec import Assignment

Work = tuple[str, Callable[[], Files]]
"""A submission's name, and what reads it or raises `BadInput`."""


def check(
    folder: Path,
    paths: Sequence[str],
    *,
    as_json: bool,
    only: Sequence[str],
    locate: bool | None,
    edits: bool,
    thorough: bool,
    junit: Path | None,
    html: Path | None,
    jobs: int | None,
    **class_options: Any,
) -> int:
    """Returns the exit status: the worst that any submission earned."""
    runner = Bubblewrap.from_environment(private=[folder_of(folder)])
    with assignment_in(folder) as assignment:
        for id_ in only:
            if id_ not in assignment.problems:
                raise BadInput(f"There is no problem `{id_}`{suggestion(id_, assignment.problems)}")
        plan = cached_plan(assignment, runner)
    work: Sequence[Work]
    outputs: list[Output]
    if is_class := any(class_options.values()):
        from grader.cli.class_archive import ClassArchive

        archive = ClassArchive.among(paths, assignment, **class_options)
        work, outputs = archive.work, [archive, JsonLines()] if as_json else [archive]
    else:
        wanted = intake.Wanted.of(assignment)
        work = [each for path in paths for each in _work_in(path, assignment, wanted)]
        outputs = [JsonLines() if as_json else Terminal()]
    outputs += [JUnit(junit)] if junit else []
    outputs += [Pages(html, assignment.title, several=len(work) > 1)] if html else []
    if thorough:
        from grader.cli.thorough import Thorough

        outputs.append(second_look := Thorough(plan, runner, as_json=as_json))
    jobs = max(1, min(jobs or cores(), len(work)))
    if locate is None:  # only a terminal can show the score first
        locate = len(work) == 1 and isinstance(outputs[0], Terminal)

    statuses = {0}
    with closing(Prestarted(runner)) as ahead, progress("Grading", len(work)) as advance:

        def not_graded(name: str, cause: str, status: int = BAD_INPUT) -> None:
            from grader.render.text import harmless

            show(harmless(f"{name}: not graded. {cause}"), err=True)
            for output in outputs:
                output.not_graded(name, cause)
            statuses.add(status)
            advance()

        submissions = _read(work, only or None, not_graded)
        for submission, outcome in grade_all(plan, submissions, ahead if len(work) > jobs else runner, jobs):
            if isinstance(outcome, GraderFault):
                not_graded(submission.name, f"The grader cannot work here: {outcome}", CANNOT_WORK)
                continue
            locations = {}
            if (locate or edits) and outcome.has_findings:
                from grader.grading import locating

                for output in outputs:
                    output.scored(outcome)
                locations = locating.locate(plan, submission.files, runner, outcome)
            for output in outputs:
                output.graded(outcome.located(locations, with_edits=edits and output.is_for_staff), submission.files)
            statuses.add(0 if outcome.has_full_marks else FINDINGS)
            advance()
    for output in outputs:
        output.finish()
    if is_class and archive.is_unsettled:
        statuses.add(BAD_INPUT)
    return max(*statuses, FINDINGS if thorough and second_look.found else 0)


def _work_in(path: str, assignment: Assignment, wanted: intake.Wanted) -> Sequence[Work]:
    """One submission, or those in a learning system's download."""
    if Path(path).is_dir() or path.lower().endswith(PACKED):
        from grader.lms.archives import is_archive

        if is_archive(Path(path)):
            from grader.cli.class_archive import ClassArchive

            return ClassArchive(path, assignment).work
    return [(click.format_filename(path), lambda: intake.read_path(path, wanted).files)]


def _read(
    work: Sequence[Work], only: Sequence[str] | None, refused: Callable[[str, str], None]
) -> Iterator[Submission]:
    for name, read in work:
        try:
            yield Submission(name, read(), only)
        except BadInput as error:
            refused(name, str(error))
