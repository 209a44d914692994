"""`grader course`."""

import click


@click.group()
def command() -> None:
    """Set up courses."""


@command.command()
@click.argument("course")
@click.option("--title", required=True)
@click.option("--timezone", required=True, metavar="ZONE", help="Where its deadlines fall, as in Europe/Berlin.")
def create(course: str, title: str, timezone: str) -> None:
    """Create a course. COURSE is its id in commands and addresses."""
    from grader.service.courses import create_course
    from grader.wiring.parts import open_service

    created = create_course(open_service(), course, title, timezone)
    click.echo(f"Created {created.slug}: {created.title} ({created.timezone}).")
