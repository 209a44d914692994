"""From one submission to its report."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from grader import checks
from grader.checks._full_marks import sparing_full_marks
from grader.checks._parts import graded_by_parts
from grader.checks._shared_slips import with_shared_slips_noted
from grader.checks.base import AnyProblem, Bench, Verdict
from grader.grading.cell_places import placed_by_cell
from grader.grading.plan import Plan
from grader.grading.replaced_files import notes_on_replaced_files
from grader.model.errors import GraderFault
from grader.model.files import Files
from grader.model.report import SCORE_DIGITS, Note, ProblemReport, Report
from grader.model.runner import Runner


def grade(plan: Plan, files: Files, runner: Runner, name: str, only: Collection[str] | None = None) -> Report:
    """Grade every problem, or `only` some. Raises `GraderFault`, and nothing for whatever the files do."""
    chosen = [id_ for id_ in plan.assignment.problems if only is None or id_ in only]
    visible, hidden = _by_sandbox(plan, chosen)
    verdicts, notes = _grade_together(plan, visible, files, runner, ())
    hidden_verdicts, hidden_notes = _grade_together(plan, hidden, files, runner, verdicts.values())
    reports, hidden_reports = _reports(plan, verdicts), _reports(plan, hidden_verdicts)
    if hidden_reports:
        if not reports:
            notes += _notes_on_loading(plan, files, runner)
        # Notes from the hidden problems' sandbox can quote their inputs, so they are released with them.
        first = hidden_reports[0]
        new = [note for note in hidden_notes if note not in notes]
        hidden_reports[0] = first.model_copy(update={"notes": (*first.notes, *new)})
    problems = sorted([*reports, *hidden_reports], key=lambda problem: chosen.index(problem.id))
    report = Report.of(name, problems, [*notes_on_replaced_files(plan.assignment.material, files), *notes])
    return placed_by_cell(report, files)


def is_right(plan: Plan, files: Files, runner: Runner, order: Iterable[str]) -> bool:
    """Whether these problems all get full marks. Faster than `grade`, above all if a wrong one comes first."""
    steps = checks.steps(plan.assignment.language)
    for ids in _by_sandbox(plan, list(order)):
        with Bench(plan.assignment.material, files, runner, explain=False) as bench:
            verdicts = (steps.grade_problem(plan.assignment.problems[id_], plan.problems[id_], bench) for id_ in ids)
            if any(verdict.findings for verdict in verdicts):
                return False
    return True


def _by_sandbox(plan: Plan, ids: Sequence[str]) -> tuple[list[str], list[str]]:
    """The visible problems and the hidden ones. A program that ran both could show one's inputs in the other."""
    hidden = {id_ for id_, problem in plan.assignment.problems.items() if problem.hidden and not problem.by_hand}
    return [id_ for id_ in ids if id_ not in hidden], [id_ for id_ in ids if id_ in hidden]


def _grade_together(
    plan: Plan, ids: Sequence[str], files: Files, runner: Runner, earlier: Iterable[Verdict]
) -> tuple[dict[str, Verdict], list[Note]]:
    """These problems' verdicts, and the notes on the files, from sandboxes that no other problem uses."""
    problems, steps = plan.assignment.problems, checks.steps(plan.assignment.language)
    with Bench(plan.assignment.material, files, runner) as bench:
        verdicts = {id_: steps.grade_problem(problems[id_], plan.problems[id_], bench) for id_ in ids}
        # These run a faulty program again. They come last, so that they use up no other problem's allowance.
        verdicts = {
            id_: graded_by_parts(problems[id_], plan.problems[id_], verdict, bench, steps.grade_problem)
            for id_, verdict in verdicts.items()
        }
        verdicts = with_shared_slips_noted(sparing_full_marks(verdicts, earlier), bench)
    return verdicts, list(dict.fromkeys(bench.notes))


def _reports(plan: Plan, verdicts: Mapping[str, Verdict]) -> list[ProblemReport]:
    problems = plan.assignment.problems
    return [_scored(id_, problems[id_], verdict) for id_, verdict in verdicts.items() if not problems[id_].by_hand]


def _notes_on_loading(plan: Plan, files: Files, runner: Runner) -> list[Note]:
    """A student should hear of a syntax error even if every problem is hidden."""
    with Bench(plan.assignment.material, files, runner) as bench:
        checks.steps(plan.assignment.language).load_program(bench)
    return bench.notes


def _scored(id_: str, problem: AnyProblem, verdict: Verdict) -> ProblemReport:
    if not 0 <= verdict.credit <= 1 or (verdict.credit == 1) == bool(verdict.findings):
        raise GraderFault(f"`{id_}` got {verdict.credit:g} of its points with {len(verdict.findings)} findings.")
    return ProblemReport(
        id=id_,
        score=round(problem.points * verdict.credit, SCORE_DIGITS) if verdict.findings else problem.points,
        max_score=problem.points,
        cases=verdict.cases,
        findings=verdict.findings,
        notes=verdict.notes,
        parts=verdict.parts,
        scoring=verdict.scoring,
        hidden=problem.hidden,
        bonus=problem.bonus or None,
    )
