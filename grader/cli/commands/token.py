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
    from grader.service.accounts.api_tokens import create_token
    from grader.wiring.assembly import open_service

    click.echo(create_token(open_service(), login, label))


@command.command("list")
@click.argument("login")
def list_(login: str) -> None:
    """List the tokens of LOGIN that still work: id, day made, day last used and label, between tabs."""
    from grader.render.text import harmless
    from grader.service.accounts.api_tokens import list_tokens
    from grader.wiring.assembly import open_service

    for token in list_tokens(open_service(), login):
        used = token.used_at.date() if token.used_at else "never"
        click.echo(f"{token.id}\t{token.created_at.date()}\t{used}\t{harmless(token.label)}")


@command.command()
@click.argument("login")
@click.argument("token_id", metavar="ID", type=int)
def revoke(login: str, token_id: int) -> None:
    """Stop a token of LOGIN from working. `grader token list` gives its ID."""
    from grader.service.accounts.api_tokens import revoke_token
    from grader.wiring.assembly import open_service

    revoke_token(open_service(), login, token_id)
    click.echo(f"Token {token_id} is revoked.")
