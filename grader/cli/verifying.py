"""Prints what `grader verify` finds."""

from dataclasses import replace
from pathlib import Path

from rich.text import Text

from grader.cli import FINDINGS
from grader.cli.terminal import assignment_in, folder_of, progress, show
from grader.grading import Plan, cached_plan, verify
from grader.grading.batch import cores
from grader.model.errors import Mistake
from grader.render.text import counted, harmless, prose
from grader.sandbox import Bubblewrap, Prestarted
from grader.spec.samples import samples_of

GOOD, BAD, DOUBT = ("✓ ", "green"), ("✗ ", "bold red"), ("! ", "yellow")


def verify_folder(path: Path, *, jobs: int | None) -> int:
    """Returns the exit status."""
    folder = folder_of(path)
    runner = Prestarted(Bubblewrap.from_environment(private=[folder]))
    with assignment_in(folder) as assignment:
        samples = [sample for sample in samples_of(assignment) if sample.expectations]
        plan = cached_plan(assignment, runner)
        _outline(plan)
        with progress("Samples", 1 + len(samples)) as advance:
            result = verify(assignment, plan, runner, jobs or cores(), advance)

    for warning in result.warnings:
        _say(DOUBT, warning, folder)
    for disagreement in result.disagreements:
        _say(BAD, disagreement, folder)
    if not result.solution.has_findings:
        cases = sum(problem.cases for problem in result.solution.problems)
        show(Text.assemble(GOOD, f"The solution gets full marks on {counted(cases, 'case')}."))
    if not result.agrees:
        show(Text.assemble(BAD, f"{counted(len(result.disagreements), 'disagreement')}."))
        return FINDINGS
    if samples:
        verdicts = counted(sum(len(sample.expectations) for sample in samples), "verdict")
        show(Text.assemble(GOOD, f"{counted(len(samples), 'sample')}: {verdicts} as expected."))
    return 0


def _outline(plan: Plan) -> None:
    show(Text(harmless(plan.assignment.title), "bold"), "")
    for id_, problem in plan.assignment.problems.items():
        worth = f"{problem.points:g} point{'' if problem.points == 1 else 's'}" + (", hidden" if problem.hidden else "")
        heading = Text.assemble(
            (harmless(id_), "bold"), "  ", (harmless(problem.headline()), "cyan"), "  ", (worth, "dim")
        )
        show(heading, *(prose(f"  {line}") for line in plan.problems[id_].outline()), "")


def _say(mark: tuple[str, str], mistake: Mistake, folder: Path) -> None:
    show(Text.assemble(mark, prose(str(replace(mistake, file=str(folder / mistake.file))))))
