"""`grader course`."""

import click

from grader.model.wording import text_table


@click.group()
def command() -> None:
    """Set up courses."""


@command.command()
@click.argument("course")
@click.option("--title", required=True)
@click.option("--timezone", required=True, metavar="ZONE", help="Where its deadlines fall, as in Europe/Berlin.")
def create(course: str, title: str, timezone: str) -> None:
    """Create a course. COURSE is its id in commands and addresses."""
    from grader.service.courses.courses import create_course
    from grader.wiring.assembly import open_service

    created = create_course(open_service(), course, title, timezone)
    click.echo(f"Created {created.slug}: {created.title} ({created.timezone}).")


@command.command("list")
def list_() -> None:
    """List the site's courses, the newest first: id, title, instructors, and whether it is archived."""
    from grader.service.site.courses import list_courses
    from grader.wiring.assembly import open_service

    rows = [
        [course.slug, course.title, ", ".join(each.login for each in staff), "archived" if course.is_archived else ""]
        for course, staff in list_courses(open_service())
    ]
    if rows:
        click.echo(text_table(rows))


@command.command()
@click.argument("course")
@click.argument("new")
@click.option("--title", required=True)
@click.option("--first-due", default="", metavar="DATE", help="Of the new term's first deadline. All dates move alike.")
def copy(course: str, new: str, title: str, first_due: str) -> None:
    """Copy a course's assignments, rules and instructors to a NEW course."""
    from grader.service.courses.term_copy import copy_course
    from grader.wiring.assembly import open_service

    created = copy_course(open_service(), course, new, title, first_due)
    click.echo(f"Copied {course} to {created.slug}: {created.title} ({created.timezone}).")


@command.command()
@click.argument("course")
def archive(course: str) -> None:
    """Make a course read-only. It can still be read, exported and copied."""
    _set_archived(course, True)
    click.echo(f"{course} is archived.")


@command.command()
@click.argument("course")
def unarchive(course: str) -> None:
    """Take a course out of the archive."""
    _set_archived(course, False)
    click.echo(f"{course} takes uploads and changes again.")


def _set_archived(course: str, archived: bool) -> None:
    from grader.service.courses.archiving import set_archived
    from grader.service.courses.courses import course_named
    from grader.wiring.assembly import open_service

    service = open_service()
    set_archived(service, course_named(service, course), archived)
