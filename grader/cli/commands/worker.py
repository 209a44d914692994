"""`grader worker`."""

import importlib
from pathlib import Path

import click


@click.command()
@click.option(
    "--heartbeat",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A file to touch every few seconds, for a health check.",
)
def command(heartbeat: Path | None) -> None:
    """Run one worker alone. Start one for each core."""
    # By name, because type checkers do not know that the folder worker/ is installed under grader.
    importlib.import_module("grader.worker.app").run(heartbeat)
