"""`grader move`."""

import click


@click.command()
@click.argument("url", envvar="GRADER_DATABASE_URL")
def command(url: str) -> None:
    """Move the embedded database to an empty PostgreSQL one.

    URL is postgresql://USER:PASSWORD@HOST/NAME, by default from GRADER_DATABASE_URL. Stop `grader serve` first.
    """
    from grader.wiring.database import move
    from grader.wiring.settings import read_settings

    settings = read_settings()
    click.echo(f"Moved {move(settings, url):,} rows. Set GRADER_DATABASE_URL from now on.")
    click.echo(f"The embedded database is kept as {settings.moved_file}.")
