"""`grader restore`."""

from pathlib import Path

import click


@click.command()
@click.argument("backup", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(backup: Path) -> None:
    """Fill an empty installation from a backup. It never replaces data."""
    from grader.wiring.database import restore
    from grader.wiring.settings import read_settings

    click.echo(f"Restored {restore(read_settings(), backup):,} rows.")
