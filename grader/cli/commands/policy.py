"""`grader policy`."""

from typing import TYPE_CHECKING

import click

from grader.cli.losses import confirms_losses

if TYPE_CHECKING:
    from grader.service.context import Service
    from grader.storage.tables.assignments import Assignment


@click.group()
def command() -> None:
    """Set deadlines, penalties, attempts and extensions."""


@command.command("set")
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.option("--opens", metavar="TIME", help="Until then, students do not see it.")
@click.option("--due", metavar="TIME", help='In the time zone of the course, as in "2026-10-31 20:00".')
@click.option("--closes", metavar="TIME", help="No uploads after this.")
@click.option("--section", metavar="NAME", help="Set --due and --closes for this section alone.")
@click.option("--release", metavar="TIME", help="From then, students see the hidden problems.")
@click.option("--late-penalty", metavar="PERCENT", help="For each late day that no grace day covers.")
@click.option("--max-grace-days", metavar="N", help="The most that a student can spend here.")
@click.option("--max-attempts", metavar="N")
@click.option("--cooldown", metavar="MINUTES", help="The wait between two uploads.")
@click.option("--counts", metavar="best|last", help="Which attempt counts.")
@click.option("--partners", metavar="yes|no", help="Whether students may work in pairs.")
@click.option("--weight", metavar="NUMBER", help="In the course total; otherwise its points.")
@click.option("--droppable", metavar="yes|no", help="Whether it can be dropped as one of the lowest grades.")
@click.option("--lms-column", metavar="HEADING", help="Its heading in a learning system's gradebook.")
@click.option("--lms-points", metavar="POINTS", help="What that column is out of. Exports are scaled to it.")
@confirms_losses
def set_(course: str, assignment: str, section: str | None, confirmed: str | None, **options: str | None) -> None:
    """Change an assignment's rules, and show them all. An empty value ("") takes a rule away."""
    from grader.course.policy_form import section_field, write_policy
    from grader.service.gradebook import policies

    service, found = _open(course, assignment)
    texts = {name: text for name, text in options.items() if text is not None}
    if section is not None:
        if not section.strip() or not texts or texts.keys() - {"due", "closes"}:
            raise click.UsageError("--section takes a section's name, and goes with --due or --closes alone.")
        texts = {section_field(name, section.strip()): text for name, text in texts.items()}
    if texts:
        click.echo(policies.edit_policy(service.confirming(confirmed), found, texts))
    for name, text in write_policy(policies.current_policy(service, found), found.course.timezone).items():
        option, _, whose = name.partition(":")
        click.echo(f"{option.replace('_', '-'):15} {text or '-'}{f'  (section {whose})' if whose else ''}")


@command.command("drop-lowest")
@click.argument("course")
@click.argument("count", metavar="N")
@confirms_losses
def drop_lowest(course: str, count: str, confirmed: str | None) -> None:
    """Leave each student's N lowest grades out of their course total."""
    from grader.course.numbers import parse_whole
    from grader.service.courses import courses
    from grader.service.gradebook import policies
    from grader.wiring.assembly import open_service

    dropped, service = parse_whole(count, policies.MOST_DROPPED), open_service().confirming(confirmed)
    policies.edit_course(service, courses.course_named(service, course), drop_lowest=dropped)
    click.echo(f"Lowest grades dropped in {course}: {dropped}.")


@command.command("grace-days")
@click.argument("course")
@click.argument("days")
@confirms_losses
def grace_days(course: str, days: str, confirmed: str | None) -> None:
    """Give each student so many grace days for the whole course."""
    from grader.course.numbers import parse_whole
    from grader.course.policy_form import MOST_DAYS
    from grader.service.courses import courses
    from grader.service.gradebook import policies
    from grader.wiring.assembly import open_service

    granted, service = parse_whole(days, MOST_DAYS), open_service().confirming(confirmed)
    effect = policies.set_grace_days(service, courses.course_named(service, course), granted)
    click.echo(f"Grace days in {course}: {granted}. {effect}")


@command.command()
@click.argument("course")
@click.argument("assignment", metavar="ID")
@click.argument("students", metavar="STUDENT...", nargs=-1, required=True)
@click.option("--days", metavar="N", help="Move their due and closing times.")
@click.option("--attempts", metavar="N", help="So many more than the limit.")
@click.option("--excused/--not-excused", default=None, help="Leave the assignment out of their total.")
@click.option("--add", is_flag=True, help="Add the days and attempts to those that they have.")
@click.option("--reason", default="", help="For staff and the audit log.")
@confirms_losses
def grant(
    course: str,
    assignment: str,
    students: tuple[str, ...],
    days: str | None,
    attempts: str | None,
    excused: bool | None,
    add: bool,
    reason: str,
    confirmed: str | None,
) -> None:
    """Grant students an exception. What no option names stays as it is; with no option, take it all back.

    A STUDENT is a login, a student id or a name.
    """
    from grader.course.numbers import parse_whole
    from grader.course.policy import Extension
    from grader.course.policy_form import MOST_ATTEMPTS, MOST_DAYS
    from grader.service.gradebook.extensions import grant_to

    extension = Extension(
        parse_whole(days or "0", MOST_DAYS), parse_whole(attempts or "0", MOST_ATTEMPTS), bool(excused)
    )
    if any(extension) and not reason.strip():
        raise click.UsageError("Say why with --reason.")
    given = [
        name for name, value in zip(Extension._fields, (days, attempts, excused), strict=True) if value is not None
    ]
    replacing = [name for name in given or Extension._fields if not add or (name == "excused" and excused is not None)]
    service, found = _open(course, assignment)
    grants = grant_to(service.confirming(confirmed), found, students, extension, reason, replacing=replacing)
    for each in grants.granted:
        click.echo(f"Granted in {assignment}: {each.words}, in all, to {each.person.name} ({each.person.login}).")
        if earlier := grants.replaced.get(each.person.id):
            click.echo(f"That is less than they had: {earlier}. --add adds to a grant.")
    for partner in grants.left_out:
        click.echo(f"Their partner {partner.login} has not been granted as much.")


def _open(course: str, slug: str) -> "tuple[Service, Assignment]":
    from grader.service.assignments.versions import find_assignment
    from grader.service.courses.courses import find_course
    from grader.wiring.assembly import open_service

    service = open_service()
    with service.read() as session:
        return service, find_assignment(session, find_course(session, course).id, slug)
