"""What runs in Gradescope's container. ROOT is /autograder there."""

import json
import os
import sys
from contextlib import closing
from pathlib import Path

import click

from grader import intake
from grader.export.gradescope.own_user import OwnUser
from grader.export.gradescope.results import refusal, results
from grader.grading import Plan, cached_plan, grade
from grader.model.errors import BadInput, GraderFault
from grader.model.runner import Job, Runner
from grader.render import text
from grader.sandbox import Bubblewrap
from grader.spec import load, read_folder

GREETING = Job("python", ("-S", "-c", "print('ready', flush=True); input()"), {})
root_argument = click.argument("root", type=click.Path(exists=True, resolve_path=True, path_type=Path))


@click.group()
def main() -> None:
    """Grade one submission in Gradescope's layout."""


@main.command()
@root_argument
def prepare(root: Path) -> None:
    """Compile the plan, and see that the solution gets full marks."""
    plan, runner = _set_up(root)
    solution = plan.assignment.material.solution
    report = grade(plan, solution, runner, "solution")
    click.echo(text.plain(report, solution))
    if report.has_findings:
        sys.exit(1)


@main.command()
@root_argument
def run(root: Path) -> None:
    """Write results.json. After a fault of ours there is none, so that Gradescope shows an error and not a zero."""
    plan, runner = _set_up(root)
    try:
        files = intake.read_path(root / "submission", intake.Wanted.of(plan.assignment)).files
    except BadInput as error:
        outcome = refusal(str(error))
    else:
        outcome = results(grade(plan, files, runner, "submission"), files)
    (root / "results").mkdir(exist_ok=True)
    (root / "results/results.json").write_text(json.dumps(outcome, indent=1), encoding="utf-8")


def _set_up(root: Path) -> tuple[Plan, Runner]:
    os.environ.setdefault("GRADER_PYTHON", os.path.realpath(sys.executable))  # the system's own may be too old
    root.chmod(0o700)  # it holds the solution, the plan and the results
    runner = _strongest_runner(root)
    assignment = load(read_folder(root / "source/assignment"), "assignment")
    return cached_plan(assignment, runner, root / "source/plans"), runner


def _strongest_runner(root: Path) -> Runner:
    """What it prints goes to the instructor alone."""
    bubblewrap = Bubblewrap.from_environment(private=[root])
    try:
        with closing(bubblewrap.start(GREETING)):
            click.echo("Isolation: the full sandbox.")
    except GraderFault as fault:
        click.echo(f"Isolation: a user of its own, seccomp and limits, since {str(fault).splitlines()[0]}")
        return OwnUser(bubblewrap)
    return bubblewrap


if __name__ == "__main__":
    main()
