"""`grader assignment`."""

from pathlib import Path

import click

from grader.cli.losses import confirms_losses


@click.group()
def command() -> None:
    """Put assignments in a course."""


@command.command()
@click.argument("course")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--due", metavar="TIME", help='In the time zone of the course, as in "2026-10-31 20:00".')
@confirms_losses
def publish(course: str, folder: Path, due: str | None, confirmed: str | None) -> None:
    """Publish an assignment, or a new version of it. The folder's name is its id.

    New uploads are graded against the new version. Earlier results stay until staff regrade them.
    """
    from grader import spec
    from grader.course.times import parse_time, show_time
    from grader.service.assignments import versions
    from grader.service.courses import courses
    from grader.wiring.assembly import open_service

    service = open_service(sandbox=True).confirming(confirmed)
    with service.read() as session:
        zone = courses.find_course(session, course).timezone
    due_at = None if due is None else parse_time(due, zone)
    name = folder.resolve().name if folder.name in ("", "..") else folder.name
    published = versions.publish(service, course, name, spec.read_folder(folder), due_at=due_at)
    deadline = f"due {show_time(published.due_at, zone)}" if published.due_at else "with no deadline"
    click.echo(f"Published version {published.version.number} of {published.slug} in {course}, {deadline}.")
