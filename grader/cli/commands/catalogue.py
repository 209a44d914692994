"""`grader catalogue`."""

from pathlib import Path

import click

from grader.model.errors import BadInput
from grader.model.wording import text_table

source = click.option("--course", help="One of the site's courses, in place of the shipped assignments.")


@click.group()
def command() -> None:
    """Start from a shipped assignment, or from one of a course."""


@command.command("list")
@source
def list_(course: str | None) -> None:
    """List the assignments: id, language, title and topic."""
    from grader.service.assignments import catalogue
    from grader.wiring.assembly import open_service

    entries = catalogue.course_entries(open_service(), course) if course else catalogue.shipped_entries()
    if entries:
        click.echo(text_table([[each.slug, each.language, each.title, each.topic] for each in entries]))


@command.command()
@click.argument("assignment")
@click.argument("folder", type=click.Path(path_type=Path), required=False)
@source
def copy(assignment: str, folder: Path | None, course: str | None) -> None:
    """Write an assignment into a new FOLDER, by default one named after it."""
    from grader.service.assignments import catalogue
    from grader.wiring.assembly import open_service

    files = (
        catalogue.course_files(open_service(), course, assignment) if course else catalogue.shipped_files(assignment)
    )
    folder = folder or Path(assignment)
    if folder.exists():
        raise BadInput(f"{folder} exists already. Name a new folder.")
    try:
        for name, data in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    except OSError as error:
        raise BadInput(f"Cannot write {error.filename}: {error.strerror}.") from error
    click.echo(f"Wrote {folder}. Change it or not, and then run: grader assignment publish COURSE {folder}")
