"""`grader doctor`."""

import textwrap

import click

from grader.cli import CANNOT_WORK

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command()
@click.pass_context
def command(context: click.Context) -> None:
    """Check the sandbox, the engines, the database, the queue, mail and sign-on, and print remedies."""
    from grader.wiring.doctor import examine
    from grader.wiring.settings import read_settings

    faulty = False
    for each in examine(read_settings()):
        text = textwrap.indent(each.text, " " * 18).lstrip()
        click.echo(f"{click.style(f'{each.state:8}', fg=COLOURS[each.state])}{each.part:10}{text}")
        faulty |= each.state == "fault"
    context.exit(CANNOT_WORK if faulty else 0)
