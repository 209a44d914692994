"""`grader check`."""

from pathlib import Path

import click


@click.command()
@click.argument("assignment", type=click.Path(path_type=Path))
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True, type=click.Path(readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one report a line, in the order of the arguments.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="How many to grade at once.  [default: every core]")
@click.pass_context
def command(
    ctx: click.Context, assignment: Path, submissions: tuple[str, ...], as_json: bool, jobs: int | None
) -> None:
    """Grade files, folders or zips, with no server."""
    from grader.cli.checking import check

    ctx.exit(check(assignment, submissions, as_json=as_json, jobs=jobs))
