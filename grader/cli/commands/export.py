"""`grader export`."""

from pathlib import Path

import click


@click.group()
def command() -> None:
    """Pack an assignment for another platform."""


@command.command()
@click.argument("assignment", type=click.Path(path_type=Path))
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="[default: NAME-gradescope.zip]")
def gradescope(assignment: Path, output: Path | None) -> None:
    """Write an autograder zip for Gradescope."""
    from grader.cli.terminal import assignment_in, write
    from grader.export.gradescope.archive import archive
    from grader.model.points import number

    with assignment_in(assignment) as loaded:
        output = output or Path(f"{loaded.name}-gradescope.zip")
        write(output, archive(loaded))
    points = number(loaded.max_checked)
    click.echo(f"Wrote {output}. It holds the solution. Upload it under Configure Autograder, for {points} points.")
