"""`grader verify`."""

from pathlib import Path

import click


@click.command()
@click.argument("assignment", type=click.Path(path_type=Path))
@click.option("--mutants/--no-mutants", default=True, help="Look for slips in the solution that get full marks.")
@click.option("--strict", is_flag=True, help="Exit with 1 on a warning or an unexplained mutant too.")
@click.option("--jobs", "-j", type=click.IntRange(min=1), help="How many to grade at once.  [default: every core]")
@click.pass_context
def command(ctx: click.Context, assignment: Path, mutants: bool, strict: bool, jobs: int | None) -> None:
    """Check an assignment's YAML, its solution and its samples."""
    from grader.cli.verifying import verify_folder

    ctx.exit(verify_folder(assignment, mutants=mutants, strict=strict, jobs=jobs))
