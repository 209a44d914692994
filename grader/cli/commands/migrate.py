"""`grader migrate`."""

import click


@click.command()
def command() -> None:
    """Create the tables, or back them up and upgrade them to this release."""
    from grader.wiring.assembly import open_service

    click.echo(f"{open_service(upgrade=True).database} is up to date.")
