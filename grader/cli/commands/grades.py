"""`grader grades`."""

import sys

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
def export(course: str, format_name: str, assignment: str | None) -> None:
    """Write the gradebook to standard output."""
    from grader.service.gradebook.exports import export_grades
    from grader.wiring.assembly import open_service

    output = sys.stdout.buffer
    if format_name == "xlsx" and output.isatty():
        raise click.UsageError("A workbook cannot be shown here. Add `> grades.xlsx`.")
    output.write(export_grades(open_service(), course, format_name, assignment))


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
