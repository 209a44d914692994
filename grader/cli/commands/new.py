"""`grader new`."""

from pathlib import Path

import click


@click.command()
@click.argument("solution", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.option("--title", help="What students see it called.  [default: the folder's name]")
@click.option("--yes", "-y", is_flag=True, help="Ask nothing, and take every suggestion.")
@click.pass_context
def command(ctx: click.Context, solution: Path, folder: Path | None, title: str | None, yes: bool) -> None:
    """Draft an assignment from a solution file.

    FOLDER is made, and is by default named after the file.
    """
    from grader.cli.drafting import new

    ctx.exit(new(solution, folder or Path(solution.stem), title, yes=yes))
