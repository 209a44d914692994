"""`grader check`."""

from pathlib import Path
from typing import Any

import click

from grader.cli.commands.grades import FORMATS

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("assignment", type=PATH)
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one report a line, in the order of the arguments.")
@click.option("--problem", "only", metavar="ID", multiple=True, help="Grade only this problem. May be repeated.")
@click.option(
    "--locate/--no-locate",
    default=None,
    help="Search a wrong program for its faulty line.  [default: for one submission, without --json]",
)
@click.option("--edits", is_flag=True, help="For staff: locate, and print the edit that repairs a program.")
@click.option("--thorough", is_flag=True, help="Then try what has full marks on up to 100 times as many fresh cases.")
@click.option("--junit", type=PATH, metavar="FILE", help="Also write the reports as JUnit XML.")
@click.option("--html", type=PATH, help="Also write a page for each: to this .html file, or into this folder.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="How many to grade at once.  [default: every core]")
@click.option("--gradebook", type=PATH, metavar="FILE", help="For a class's zip: write each student's points.")
@click.option("--format", "format_name", type=FORMATS, help="Of the gradebook.  [default: csv, or xlsx by its name]")
@click.option("--column", metavar="HEADING", help="The assignment's heading in the learning system's gradebook.")
@click.option(
    "--lms-points",
    type=click.FloatRange(0.01, 100_000),
    metavar="POINTS",
    help="What that column is out of.  [default: as the roster or the heading says]",
)
@click.option("--feedback", type=PATH, metavar="FOLDER", help="For a class's zip: write a page for each student.")
@click.option("--roster", type=PATH, metavar="FILE", help="For a class's zip: who its students are.")
@click.option("--assign", metavar="PIECE=LOGINS", multiple=True, help="Whose a piece of it is. May be repeated.")
@click.option("--choose", metavar="PIECE=FILE", multiple=True, help="Which file is its program. May be repeated.")
@click.option("--late-penalty", type=click.FloatRange(0, 100), metavar="PERCENT", help="For each late day in that zip.")
@click.option("--due", metavar="TIME", help="For the late penalty, on the clock of the zip's times.")
@click.option("--days-late", metavar="PIECE=N", multiple=True, help="How late a piece was. May be repeated.")
@click.option("--waive-late", is_flag=True, help="Take no penalty from work that is late by an unknown amount.")
@click.pass_context
def command(ctx: click.Context, /, assignment: Path, submissions: tuple[str, ...], **options: Any) -> None:
    """Grade files, notebooks, folders or archives, with no server.

    A learning system's "download all" zip is graded student by student.
    """
    from grader.cli.checking import check

    ctx.exit(check(assignment, submissions, **options))
