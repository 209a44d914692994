"""`grader serve`."""

import click


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free one.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--workers", type=click.IntRange(0), help="How many jobs to grade at once.  [default: one a core, up to 8]"
)
@click.option("--demo", is_flag=True, help="Add a demo course with invented students, and print how to sign in.")
def command(port: int, host: str, workers: int | None, demo: bool) -> None:
    """Run the site, the workers and the queue."""
    from grader.wiring.serving import serve
    from grader.wiring.settings import read_settings

    settings = read_settings()
    serve(
        settings if workers is None else settings.model_copy(update={"workers": workers}), host, port, demo, click.echo
    )
