"""`grader verify`."""

from pathlib import Path

import click


@click.command()
@click.argument("assignment", type=click.Path(path_type=Path))
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="How many to grade at once.  [default: every core]")
@click.pass_context
def command(ctx: click.Context, assignment: Path, jobs: int | None) -> None:
    """Check an assignment's YAML, its solution and its samples."""
    from grader.cli.verifying import verify_folder

    ctx.exit(verify_folder(assignment, jobs=jobs))
