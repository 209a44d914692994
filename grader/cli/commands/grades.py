"""`grader grades`."""

import codecs
import sys
from pathlib import Path

import click

from grader.cli.losses import confirms_losses

FORMATS = click.Choice(["csv", "xlsx", "canvas", "moodle", "blackboard", "brightspace"], case_sensitive=False)


@click.group()
def command() -> None:
    """Export and override a course's grades."""


@command.command()
@click.argument("course")
@click.option("--format", "format_name", type=FORMATS, default="csv", show_default=True)
@click.option("--assignment", metavar="ID", help="Only this assignment.")
@click.option(
    "--hidden/--no-hidden",
    default=None,
    help="Whether to include points that are not released.  [default: yes, but a learning system's file asks]",
)
@click.option("--blanks", is_flag=True, help="List students without a grade too. That can clear the system's own.")
@click.option("--folder", type=click.Path(path_type=Path), help="Write the files here, marked as UTF-8 for Excel.")
def export(
    course: str, format_name: str, assignment: str | None, hidden: bool | None, blanks: bool, folder: Path | None
) -> None:
    """Write the gradebook to standard output."""
    from grader.cli.terminal import write
    from grader.service.gradebook import exports
    from grader.wiring.assembly import open_service

    output = sys.stdout.buffer
    if format_name == "xlsx" and output.isatty() and not folder:
        raise click.UsageError("A workbook cannot be shown here. Add `> grades.xlsx`.")
    try:
        files = exports.export(open_service(), course, format_name, assignment, hidden=hidden, blanks=blanks).files
    except exports.HoldsHiddenPoints as error:
        raise click.UsageError(f"{error} Add --hidden or --no-hidden.") from None
    if folder:
        for name, data in files.items():
            write(folder / name, data)
            click.echo(folder / name)
    elif len(files) == 1:
        (data,) = files.values()
        output.write(data.removeprefix(codecs.BOM_UTF8))  # a script would take it for part of the first heading
    else:
        raise click.UsageError(
            f"This takes {len(files)} files, since an empty cell would clear a grade or stop the import. "
            "Add --folder FOLDER, and import each."
        )


@command.command()
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("login")
@click.argument("points", required=False)
@click.option("--reason", required=True, help="The student sees it.")
@click.option("--by", metavar="LOGIN", required=True, help="The TA or instructor in whose name it is done.")
@click.option("--extra-credit", is_flag=True, help="Allow more points than can be earned.")
@click.option("--lift", is_flag=True, help="Bring back the derived grade.")
@confirms_losses
def override(
    course: str,
    assignment: str,
    login: str,
    points: str | None,
    reason: str,
    by: str,
    extra_credit: bool,
    lift: bool,
    confirmed: str | None,
) -> None:
    """Set a student's grade, whatever is uploaded later."""
    from grader.service.gradebook import overrides
    from grader.wiring.assembly import open_service

    if lift != (points is None):
        raise click.UsageError("Give either POINTS or --lift.")
    service = open_service().confirming(confirmed)
    whose = service, *overrides.parties_named(service, course, assignment, by, login)
    if points is None:
        click.echo(f"The override is lifted for {overrides.lift_override(*whose, reason)[0].name}.")
    else:
        (student,) = overrides.set_override(*whose, points, reason, extra_credit=extra_credit)
        click.echo(f"The grade is overridden for {student.name}.")
