"""From a graded submission to its faulty lines. This is a step after grading, and has no part in a score."""

import logging

from grader import checks
from grader.checks._locating.faulty_program import Effort
from grader.checks._locating.location import location_in
from grader.checks.base import Bench
from grader.grading.cell_places import notebooks_in, placed
from grader.grading.plan import Plan
from grader.model.files import Files
from grader.model.report import Location, ProblemReport, Report
from grader.model.runner import Runner, with_cpu_meter

SECONDS = 3
"""Of counted work, for a submission's visible problems together, and again for its hidden ones."""
LEAST_SECONDS = 0.75
"""While it lasts, a problem gets this much, however many others are wrong."""
MOST_SECONDS = 2 * SECONDS
"""Beyond `SECONDS`, problems are only ranked by coverage. Beyond this they are left alone."""
MOST_RUNAWAYS = 2
"""So many problems that do not end are searched. Every run of one is costly, and its finding marks the loop."""

log = logging.getLogger(__name__)


def locate(plan: Plan, files: Files, runner: Runner, report: Report) -> dict[str, Location]:
    """The locations by problem, with the edits that only staff may see. Pass them to `Report.located`."""
    found: dict[str, Location] = {}
    # Apart, so that neither the time nor the sandbox of a visible problem tells of a hidden one.
    for is_hidden in (False, True):
        problems = [problem for problem in report.problems if problem.hidden == is_hidden]
        wrong = [problem for problem in problems if problem.can_be_located]
        right = [each.id for each in report.problems if not each.findings and (is_hidden or not each.hidden)]
        runaways = [each for each in wrong if each.findings[0].is_runaway]
        spent = 0.0
        for number, problem in enumerate(wrong):
            if spent >= MOST_SECONDS:
                break
            if problem in runaways[MOST_RUNAWAYS:]:
                continue
            left = max(0, SECONDS - spent)
            effort = Effort(max(left / (len(wrong) - number), min(left, LEAST_SECONDS)))
            try:
                if location := _location(plan, files, runner, problem, right, effort):
                    found[problem.id] = placed(location, notebooks_in(files))
            except Exception:  # the report is whole without it
                log.exception("The search for the faulty line of `%s` failed.", problem.id)
            spent += MOST_SECONDS if effort.is_overdue else effort.spent
    return found


def _location(
    plan: Plan, files: Files, runner: Runner, wrong: ProblemReport, right: list[str], effort: Effort
) -> Location | None:
    problems, steps = plan.assignment.problems, checks.steps(plan.assignment.language)
    with Bench(plan.assignment.material, files, runner, explain=False) as bench, with_cpu_meter(effort.add_cpu):
        spared = [(problems[id_], plan.problems[id_]) for id_ in right]
        program = steps.faulty_program(
            problems[wrong.id], plan.problems[wrong.id], bench, wrong.findings, spared, effort
        )
        return location_in(program, effort, wrong.findings[0], files) if program else None
