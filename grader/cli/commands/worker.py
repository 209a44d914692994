"""`grader worker`."""

import importlib

import click


@click.command()
def command() -> None:
    """Run one worker alone. Start one for each core."""
    # By name, because type checkers do not know that the folder worker/ is installed under grader.
    importlib.import_module("grader.worker.app").run()
