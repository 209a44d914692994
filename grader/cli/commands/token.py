"""`grader token`."""

import click


@click.group()
def command() -> None:
    """Make and revoke API tokens."""


@command.command()
@click.argument("login")
@click.option("--label", default="", help="What the token is for.")
def create(login: str, label: str) -> None:
    """Print a new token for LOGIN. It cannot be shown again."""
    from grader.service.tokens import create_token
    from grader.wiring.parts import open_service

    click.echo(create_token(open_service(), login, label))
