"""Prints what `grader verify` finds."""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from rich.text import Text

from grader.authoring import Mutation, mutants_of, try_mutants, verify
from grader.authoring.mutation import ADDED_CUTS
from grader.cli import FINDINGS
from grader.cli.terminal import assignment_in, folder_of, progress, show
from grader.grading import Plan, Verification, cached_plan
from grader.grading.parallel import cores
from grader.model.edits import Slip
from grader.model.errors import Mistake
from grader.model.wording import counted, listed
from grader.render.text import harmless, prose
from grader.sandbox import Bubblewrap, Prestarted
from grader.spec.folder import MUTANTS
from grader.spec.samples import samples_of

GOOD, BAD, DOUBT = ("✓ ", "green"), ("✗ ", "bold red"), ("! ", "yellow")


def verify_folder(path: Path, *, mutants: bool, strict: bool, jobs: int | None) -> int:
    """Returns the exit status."""
    folder = folder_of(path)
    runner = Prestarted(Bubblewrap.from_environment(private=[folder]))
    jobs = jobs or cores()
    with closing(runner), assignment_in(folder) as assignment:
        samples = [sample for sample in samples_of(assignment) if sample.expectations]
        plan = cached_plan(assignment, runner)
        _outline(plan)
        with progress("Samples", 1 + len(samples)) as advance:
            verification = verify(assignment, plan, runner, jobs, advance)
        _verification(verification, folder)
        if not verification.agrees:
            return FINDINGS
        doubts = len(verification.warnings)
        if mutants and (made := mutants_of(assignment, runner)):
            with progress("Mutants", len(made)) as advance:
                mutation = try_mutants(assignment, made, plan, runner, jobs, advance)
            _mutation(mutation, folder)
            doubts += len(mutation.survivors) + len(mutation.stale)
    return FINDINGS if strict and doubts else 0


def _outline(plan: Plan) -> None:
    show(Text(harmless(plan.assignment.title), "bold"), "")
    for id_, problem in plan.assignment.problems.items():
        worth = counted(problem.points, "bonus point" if problem.bonus else "point") + (
            ", hidden" if problem.hidden else ""
        )
        heading = Text.assemble(
            (harmless(id_), "bold"), "  ", (harmless(problem.headline()), "cyan"), "  ", (worth, "dim")
        )
        show(heading, *(prose(f"  {line}") for line in plan.problems[id_].outline()), "")


def _verification(result: Verification, folder: Path) -> None:
    for warning in result.warnings:
        _say(DOUBT, warning, folder)
    for disagreement in result.disagreements:
        _say(BAD, disagreement, folder)
    if result.solution.problems and not result.solution.has_findings:
        cases = sum(problem.cases for problem in result.solution.problems)
        show(Text.assemble(GOOD, f"The solution gets full marks on {counted(cases, 'case')}."))
    if result.agrees and result.examples:
        show(
            Text.assemble(
                GOOD, f"It agrees with {counted(result.examples, 'example')} of the statement and the starter."
            )
        )
    if not result.agrees:
        show(Text.assemble(BAD, f"{counted(len(result.disagreements), 'disagreement')}."))
    elif result.samples:
        show(Text.assemble(GOOD, f"{counted(len(result.samples), 'sample')}: every verdict is as expected."))


def _mutation(result: Mutation, folder: Path) -> None:
    for entry in result.stale:
        _say(DOUBT, entry, folder)
    total = len(result.caught) + len(result.equivalent) + len(result.survivors)
    summary = f"{counted(total, 'mutant')} of the solution: {len(result.caught)} caught"
    summary += f", {len(result.equivalent)} recorded as equivalent" if result.equivalent else ""
    if not result.survivors:
        show(Text.assemble(GOOD, f"{summary}."))
        return
    show(
        Text.assemble(DOUBT, f"{summary}, {len(result.survivors)} with full marks."),
        "  If one of these is wrong, the assignment is too weak: widen a type or a mode, or add a case.",
        f"  If it is still right, copy its line into {folder / MUTANTS} and give the reason after the colon.",
        "",
    )
    cuts = [mutant for mutant in result.survivors if mutant.slip == Slip.ADDED_CUT]
    folded = cuts if len(cuts) > 1 else []
    for mutant in (mutant for mutant in result.survivors if mutant not in folded):
        key = harmless(mutant.name).replace("'", "''")
        show(Text.assemble(f"'{key}':", (f"  # {harmless(mutant.file)}:{mutant.line}", "dim")))
    if folded:
        subjects = harmless(listed(dict.fromkeys(mutant.subject for mutant in folded)))
        remark = f"  # {len(folded)}, in {subjects}. Harmless, unless a mode with more answers should be asked."
        show(Text.assemble(f"'{ADDED_CUTS}':", (remark, "dim")))


def _say(mark: tuple[str, str], mistake: Mistake, folder: Path) -> None:
    show(Text.assemble(mark, prose(str(replace(mistake, file=str(folder / mistake.file))))))
