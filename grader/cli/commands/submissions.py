"""`grader submissions`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.losses import confirms_losses
from grader.model.wording import counted, text_table

if TYPE_CHECKING:
    from grader.service.context import Service
    from grader.storage.tables.assignments import Assignment

FILE = click.Path(path_type=Path)
NUMBER = click.IntRange(1, 2**31 - 1)


@click.group()
def command() -> None:
    """Import a class's work, settle its lateness, and set aside mistakes."""


@command.command("import")
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("archive", metavar="ZIP", type=FILE)
@click.option("--roster", type=FILE, metavar="FILE", help="The same system's list, such as Moodle's worksheet.")
@click.option("--assign", metavar="PIECE=STUDENTS", multiple=True, help="Whose a piece is. May be repeated.")
@click.option("--choose", metavar="PIECE=FILE", multiple=True, help="Which file is its program. May be repeated.")
@click.option("--preview", is_flag=True, help="List what would change, and change nothing.")
@confirms_losses
def import_(
    course: str,
    assignment: str,
    archive: Path,
    roster: Path | None,
    assign: tuple[str, ...],
    choose: tuple[str, ...],
    preview: bool,
    confirmed: str | None,
) -> None:
    """Take in a learning system's "download all" zip. Importing again corrects, and adds only what is new."""
    from grader.cli.class_options import pairs, read_file
    from grader.lms import archives, sheets
    from grader.service.submissions import class_import, untimed_work

    service, found = _open(course, assignment, confirmed)
    by_hand = class_import.ByHand(pairs(assign, "--assign"), pairs(choose, "--choose"))
    data, listed = read_file(archive, archives.LIMITS.size), read_file(roster, sheets.MAX_BYTES) if roster else None
    planned = class_import.preview_import(service, found, archive.name, data, listed, by_hand)
    lines = [f"add {each.piece}: {planned.names_of(each)}" for each in planned.new if preview]
    lines += [f"correct {planned.names_of(each)}: {each.correction}" for each in planned.corrected]
    lines += [f"doubt {each.piece}: {each.why}" for each in planned.questions if each.people and each.why]
    _show(*lines, *(f"leave out {what}: {why}" for what, why in planned.skipped))
    if preview:
        _show(f"Nothing was changed. The import would add {len(planned.new)}, and correct {len(planned.corrected)}.")
        return
    _show(f"{class_import.import_hand_ins(service, found, planned, None)}.")
    if waiting := sum(each.waits for each in untimed_work.list_untimed(service, found)):
        _show(f"Pending for want of their late days: {waiting}. Run grader submissions days-late {course} {assignment}")


@command.command()
@click.argument("course")
@click.argument("assignment", metavar="ID")
def imports(course: str, assignment: str) -> None:
    """List an assignment's imports."""
    from grader.course.times import show_time
    from grader.service.submissions.setting_aside import list_imports

    service, found = _open(course, assignment)
    rows = [
        (str(each.id), show_time(each.created_at, found.course.timezone), each.system, str(counting), str(aside))
        for each, counting, aside in list_imports(service, found)
    ]
    _show(text_table([("import", "made", "from", "counting", "set aside"), *rows]))


@command.command("days-late")
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("numbers", metavar="[SUBMISSION]...", nargs=-1, type=NUMBER)
@click.option("--days", metavar="N", help='0 waives them, and "" takes them back.')
@confirms_losses
def days_late(course: str, assignment: str, numbers: tuple[int, ...], days: str | None, confirmed: str | None) -> None:
    """Give late days to imported work without a time: to all that is pending, or to these. Then list such work."""
    from grader.service.submissions import untimed_work

    if numbers and days is None:
        raise click.UsageError("Say how many with --days.")
    service, found = _open(course, assignment, confirmed)
    if days is not None:
        changed = untimed_work.give_all(service, found, numbers or None, untimed_work.read_days(days), None)
        _show(f"Changed {counted(changed, 'submission')}.")
    rows = [
        (str(each.submission.id), ", ".join(student.login for student in each.students), each.state)
        for each in untimed_work.list_untimed(service, found)
    ]
    _show(text_table([("submission", "students", "lateness"), *rows]))


@command.command("set-aside")
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("number", type=NUMBER)
@click.option("--import", "is_import", is_flag=True, help="NUMBER is that of an import, and not of a submission.")
@click.option("--reason", required=True, help="A student sees it on an upload of their own.")
@confirms_losses
def set_aside(course: str, assignment: str, number: int, is_import: bool, reason: str, confirmed: str | None) -> None:
    """Keep a submission or a whole import, but count it for nothing."""
    from grader.service.submissions import setting_aside

    service, found = _open(course, assignment, confirmed)
    if is_import:
        _show(
            f"Set aside {counted(setting_aside.set_import_aside(service, found, number, reason, None), 'submission')}."
        )
    else:
        setting_aside.set_aside(service, found, number, reason, None)
        _show(f"Set aside submission {number}.")


@command.command()
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("number", type=NUMBER)
@click.option("--import", "is_import", is_flag=True, help="NUMBER is that of an import, and not of a submission.")
@confirms_losses
def restore(course: str, assignment: str, number: int, is_import: bool, confirmed: str | None) -> None:
    """Make what was set aside count again."""
    from grader.service.submissions import setting_aside

    service, found = _open(course, assignment, confirmed)
    if is_import:
        _show(f"Restored {counted(setting_aside.restore_import(service, found, number, None), 'submission')}.")
    else:
        setting_aside.restore(service, found, number, None)
        _show(f"Restored submission {number}.")


def _open(course: str, slug: str, confirmed: str | None = None) -> "tuple[Service, Assignment]":
    from grader.service.assignments.versions import find_assignment
    from grader.service.courses.courses import find_course
    from grader.wiring.assembly import open_service

    service = open_service().confirming(confirmed)
    with service.read() as session:
        return service, find_assignment(session, find_course(session, course).id, slug)


def _show(*lines: str) -> None:
    from grader.render.text import harmless

    for line in lines:
        click.echo(harmless(line))
