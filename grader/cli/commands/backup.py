"""`grader backup`."""

from pathlib import Path

import click


@click.command()
@click.argument("destination", type=click.Path(path_type=Path), required=False)
def command(destination: Path | None) -> None:
    """Copy all data to one file, also while serving, and print its path.

    DESTINATION is a new file or an existing folder. By default it is the folder `backups` under GRADER_DATA.
    """
    from contextlib import closing

    from grader.storage import transfer
    from grader.wiring.database import back_up, open_database
    from grader.wiring.settings import read_settings

    settings = read_settings()
    with closing(open_database(settings)) as database:
        if destination is None or destination.is_dir():
            destination = back_up(settings, database, folder=destination)
        else:
            transfer.back_up(database, destination)
    click.echo(destination)
