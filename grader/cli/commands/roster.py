"""`grader roster`."""

import json
from typing import BinaryIO

import click

from grader.cli.losses import confirms_losses
from grader.model.wording import text_table


@click.group()
def command() -> None:
    """Say who is in a course."""


@command.command("import")
@click.argument("course")
@click.argument("file", type=click.File("rb"))
@click.option("--drop-absent", is_flag=True, help="Drop the students whom the file does not list. Their work is kept.")
@click.option("--drop-most", is_flag=True, help="Go ahead even if that drops most of the class.")
@click.option("--preview", is_flag=True, help="List what would change, and change nothing.")
@confirms_losses
def import_(
    course: str, file: BinaryIO, drop_absent: bool, drop_most: bool, preview: bool, confirmed: str | None
) -> None:
    """Add and update people from a CSV, tab-separated or xlsx FILE, such as one headed Name,Email,Role."""
    from grader.lms.rosters import encoding_warning, read_roster
    from grader.lms.sheets import MAX_BYTES
    from grader.service.courses.roster_import import DropsMost, import_roster
    from grader.wiring.assembly import open_service

    entries = read_roster(data := file.read(MAX_BYTES + 1))
    if warning := encoding_warning(data, entries):
        click.echo(warning, err=True)
    service = open_service().confirming(confirmed)
    try:
        outcome = import_roster(service, course, entries, drop_absent=drop_absent, drop_most=drop_most, preview=preview)
    except DropsMost as error:
        raise click.UsageError(f"{error} See who with --preview, and add --drop-most to go ahead.") from None
    shown = {"add": outcome.added if preview else [], "update": outcome.updated, "drop": outcome.dropped}
    for verb, changes in {**shown, "keep": outcome.kept_names}.items():
        for change in changes:
            click.echo(f"{verb} {change.name} <{change.login}>: {change.detail}")
    click.echo(f"Nothing was changed. The import would give: {outcome}." if preview else f"{course}: {outcome}.")
    if outcome.absent:
        click.echo(f"Students not in the file, who stay without --drop-absent: {len(outcome.absent)}.")
    if outcome.added and not preview:
        click.echo(f"People choose a password through a link: grader roster invite {course}")


@command.command("list")
@click.argument("course")
@click.option("--json", "as_json", is_flag=True, help="Print one array of {login, name, student_id, role}.")
def list_(course: str, as_json: bool) -> None:
    """List a course's people, by login."""
    from grader.service.courses.roster_import import list_roster
    from grader.wiring.assembly import open_service

    people = [
        {"login": each.person.login, "name": each.person.name, "student_id": each.student_id, "role": each.role}
        for each in list_roster(open_service(), course)
    ]
    if as_json:
        click.echo(json.dumps(people))
        return
    rows = [[value or "" for value in person.values()] for person in people]
    if rows:
        click.echo(text_table(rows))


@command.command()
@click.argument("course")
@click.option("--again", is_flag=True, help="Also mail those whose invitation still works.")
def invite(course: str, again: bool) -> None:
    """Give everyone who has yet to join a link to choose a password.

    Links are mailed where GRADER_SMTP_URL is set. The others are printed as CSV, for you to pass on.
    """
    from grader.service.accounts import password_mail, password_reset
    from grader.service.courses import courses
    from grader.wiring.assembly import open_service

    service = open_service()
    found = courses.course_named(service, course)
    if service.mailer:
        sent = password_mail.invite_now(service, found, again=again)
        click.echo(f"Invitations mailed: {len(sent.mailed)}.", err=True)
        for login in sent.refused:
            click.echo(f"The mail server refused the mail to {login}.", err=True)
    handed, _ = password_reset.links_for_newcomers(service, found)
    if handed:
        click.echo(password_reset.as_csv(handed, []), nl=False)
    click.echo(f"Links to pass on: {len(handed)}.", err=True)
    click.echo(f"Links lead to {service.public_url}. If the site is elsewhere, set GRADER_PUBLIC_URL.", err=True)


@command.command()
@click.argument("course")
@click.option("--merge", "merges", is_flag=True, help="Merge those marked `certain`.")
@confirms_losses
def doubles(course: str, merges: bool, confirmed: str | None) -> None:
    """List the members who seem to have two accounts: the login to keep, the other, and what they share."""
    from grader.service.courses import courses, merging
    from grader.service.courses.doubles import list_doubles
    from grader.wiring.assembly import open_service

    service = open_service().confirming(confirmed)
    course_id = courses.course_named(service, course).id
    rows = [
        (merge.kept.person.login, merge.other.person.login, reason, "certain" if is_certain else merge.obstacle or "")
        for merge, reason, is_certain in list_doubles(service, course_id)
    ]
    click.echo(text_table(rows) if rows else "No two accounts look alike.")
    if merges:
        merged = merging.merge(service, course_id, [row[:2] for row in rows if row[-1] == "certain"])
        click.echo(f"Pairs merged: {len(merged)}.")


@command.command()
@click.argument("course")
@click.argument("keep")
@click.argument("other")
@click.option("--preview", is_flag=True, help="Say what would become of OTHER, and change nothing.")
@confirms_losses
def merge(course: str, keep: str, other: str, preview: bool, confirmed: str | None) -> None:
    """Give the login KEEP all that OTHER has in the course, and take OTHER out of it. This cannot be undone."""
    from grader.service.courses import courses, merging
    from grader.wiring.assembly import open_service

    service = open_service().confirming(confirmed)
    course_id = courses.course_named(service, course).id
    if preview:
        planned = merging.preview_merge(service, course_id, keep, other)
        cause = planned.obstacle and f"{other} cannot be merged. {planned.obstacle}"
        click.echo(f"Nothing was changed. {cause or f'After the merge: {planned.sign_in}'}")
    else:
        click.echo(f"Merged. {merging.merge(service, course_id, [(keep, other)])[0]}")


@command.command()
@click.argument("login")
def link(login: str) -> None:
    """Print a single-use link with which this person chooses a password, or a new one."""
    from grader.service.accounts.password_reset import link_for_login
    from grader.wiring.assembly import open_service

    click.echo(link_for_login(open_service(), login).url)
