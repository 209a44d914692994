"""`grader web`."""

import click


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--descriptor", type=int, hidden=True, help="A socket that `grader serve` has bound.")
def command(port: int, host: str, descriptor: int | None) -> None:
    """Run the site alone, for an installation on several machines."""
    from grader.wiring.settings import read_settings
    from grader.wiring.sockets import bound_socket
    from grader.wiring.web import run_site

    if descriptor is None:
        run_site(read_settings(), bound_socket(host, port).detach(), click.echo)
    else:
        run_site(read_settings(), descriptor, None)
