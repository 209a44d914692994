"""`grader site`."""

from typing import TYPE_CHECKING

import click

from grader.model.wording import text_table

if TYPE_CHECKING:
    from grader.service.site.roles import Granted

new_name = click.option("--name", default="", help="Needed if LOGIN has no account yet.")


@click.group()
def command() -> None:
    """Say who administers the site, and who may create courses."""


@command.command()
def link() -> None:
    """Print a single-use link that makes whoever opens it an administrator. It works for 24 hours."""
    from grader.service.site.first_account import new_setup_link
    from grader.wiring.assembly import open_service

    click.echo(new_setup_link(open_service()))


@command.command()
@click.argument("login")
@click.option("--admin", is_flag=True, help="Also let them administer the site.")
@new_name
def grant(login: str, admin: bool, name: str) -> None:
    """Let someone create courses."""
    from grader.service.site.roles import ADMIN, CREATOR, ROLES, set_role
    from grader.wiring.assembly import open_service

    role = ADMIN if admin else CREATOR
    _report(set_role(open_service(), login, role, name), ROLES[role])


@command.command()
@click.argument("login")
def revoke(login: str) -> None:
    """Take away someone's role on the site. Their courses stay."""
    from grader.service.site.roles import set_role
    from grader.wiring.assembly import open_service

    _report(set_role(open_service(), login, None), "has no role on the site")


@command.command("list")
def list_() -> None:
    """List those who have a role on the site: login, role and name."""
    from grader.service.site.roles import list_holders
    from grader.wiring.assembly import open_service

    if rows := [[each.login, each.site_role or "", each.name] for each in list_holders(open_service())]:
        click.echo(text_table(rows))


@command.command()
@click.argument("course")
@click.argument("login")
@new_name
def instructor(course: str, login: str, name: str) -> None:
    """Make someone an instructor of a course."""
    from grader.service.site.courses import add_instructor
    from grader.wiring.assembly import open_service

    _report(add_instructor(open_service(), course, login, name), f"teaches {course}")


def _report(granted: "Granted", outcome: str) -> None:
    click.echo(f"{granted.person.login} {outcome}.")
    if granted.link:
        click.echo(f"They choose a password here: {granted.link.url}")
