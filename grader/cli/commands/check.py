"""`grader check`."""

from pathlib import Path
from typing import Any

import click

PATH = click.Path(path_type=Path)


@click.command()
@click.argument("assignment", type=PATH)
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one report a line, in the order of the arguments.")
@click.option("--junit", type=PATH, metavar="FILE", help="Also write the reports as JUnit XML.")
@click.option("--html", type=PATH, help="Also write a page for each: to this .html file, or into this folder.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="How many to grade at once.  [default: every core]")
@click.pass_context
def command(ctx: click.Context, assignment: Path, submissions: tuple[str, ...], **options: Any) -> None:
    """Grade files, folders or zips, with no server."""
    from grader.cli.checking import check

    ctx.exit(check(assignment, submissions, **options))
