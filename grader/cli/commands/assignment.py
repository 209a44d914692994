"""`grader assignment`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.losses import confirms_losses
from grader.model.wording import text_table

if TYPE_CHECKING:
    from grader.storage.tables.assignments import State


@click.group()
def command() -> None:
    """Put assignments in a course, and take them out."""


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


@command.command()
@click.argument("course")
@click.argument("assignment")
@confirms_losses
def unpublish(course: str, assignment: str, confirmed: str | None) -> None:
    """Hide an assignment, and leave it out of totals and exports, until it is published again."""
    _set_state(course, assignment, "unpublished", confirmed)


@command.command()
@click.argument("course")
@click.argument("assignment")
@confirms_losses
def remove(course: str, assignment: str, confirmed: str | None) -> None:
    """Leave an assignment out of every page, total, export and copy. All work on it is kept."""
    _set_state(course, assignment, "removed", confirmed)


@command.command()
@click.argument("course")
@click.argument("assignment")
@confirms_losses
def restore(course: str, assignment: str, confirmed: str | None) -> None:
    """Publish an unpublished or removed assignment again, with its policy and all work on it."""
    _set_state(course, assignment, "published", confirmed)


@command.command("list")
@click.argument("course")
def list_(course: str) -> None:
    """List a course's assignments: id, state and title."""
    from grader.service.assignments.withdrawal import list_withdrawn
    from grader.service.courses.courses import course_named
    from grader.service.gradebook.policies import course_rules
    from grader.wiring.assembly import open_service

    service = open_service()
    found = course_named(service, course)
    assignments = [*course_rules(service, found)[1], *(each.assignment for each in list_withdrawn(service, found))]
    if assignments:
        click.echo(text_table([[each.slug, each.state, each.title] for each in assignments]))


def _set_state(course: str, slug: str, state: "State", confirmed: str | None) -> None:
    from grader.service.assignments.withdrawal import set_state
    from grader.service.courses.courses import course_named
    from grader.wiring.assembly import open_service

    service = open_service().confirming(confirmed)
    set_state(service, course_named(service, course), slug, state)
    click.echo(f"{slug} is {state}.")
