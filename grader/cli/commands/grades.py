"""`grader grades`."""

import sys

import click

FORMATS = click.Choice(["csv", "xlsx", "canvas", "moodle", "blackboard", "brightspace"], case_sensitive=False)


@click.group()
def command() -> None:
    """Get a course's grades out."""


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
