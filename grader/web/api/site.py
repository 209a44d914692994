"""The whole site, for its administrators."""

from typing import Literal

from flask import after_this_request
from pydantic import BaseModel, ConfigDict, Field
from werkzeug import Response

from grader.service.accounts import password_reset
from grader.service.site import backups, courses, roles
from grader.storage.tables.people import Person
from grader.web import access, current
from grader.web.api.base import answers, blueprint
from grader.web.api.paging import ByName, Page, page
from grader.web.downloads import stream

SiteRole = Literal["creator", "admin"]


class Account(BaseModel):
    login: str
    name: str
    site_role: SiteRole | None
    link: str | None = Field(None, description="With which they choose a password. It is given only this once.")


class Accounts(Page):
    items: list[Account]


class SiteCourse(BaseModel):
    id: str
    title: str
    archived: bool
    instructors: list[str] = Field(description="Their logins.")


class SiteCourses(Page):
    items: list[SiteCourse]


class Named(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    login: str


class Newcomer(Named):
    name: str = Field("", description="Needed if the login has no account yet.")


class RoleChange(Newcomer):
    site_role: SiteRole | None = Field(description="A `creator` may create courses. Null takes the role away.")


class NewInstructor(Newcomer):
    course: str


@blueprint.get("/site/roles")
@access.admin
@answers(Accounts, tags=["site"])
def list_site_roles(query: ByName) -> Accounts:
    """Who may create courses, by login. For administrators."""
    holders = query.of(roles.list_holders(current.service()), lambda each: each.login)
    return page(Accounts, [_account(each, None) for each in holders], "login", query.limit)


@blueprint.post("/site/roles")
@access.admin
@answers(Account, errors=(409,), tags=["site"])
def set_site_role(json: RoleChange) -> Account:
    """Give someone a role on the site, or take it away. For administrators."""
    actor_id = current.person().id
    return _account(*roles.set_role(current.service(), json.login, json.site_role, json.name, actor_id=actor_id))


@blueprint.get("/site/courses")
@access.admin
@answers(SiteCourses, tags=["site"])
def list_site_courses(query: ByName) -> SiteCourses:
    """Every course, by id. For administrators."""
    listed = [
        SiteCourse(id=each.slug, title=each.title, archived=each.is_archived, instructors=[one.login for one in staff])
        for each, staff in query.of(courses.list_courses(current.service()), lambda pair: pair[0].slug)
    ]
    return page(SiteCourses, listed, "id", query.limit)


@blueprint.post("/site/instructors")
@access.admin
@answers(Account, errors=(409,), tags=["site"])
def add_instructor(json: NewInstructor) -> Account:
    """Make someone an instructor of any course. For administrators."""
    actor_id = current.person().id
    return _account(*courses.add_instructor(current.service(), json.course, json.login, json.name, actor_id=actor_id))


@blueprint.post("/site/links")
@access.admin
@answers(Account, tags=["site"])
def create_password_link(json: Named) -> Account:
    """A link with which anyone chooses a new password. For administrators."""
    link = password_reset.link_for_login(current.service(), json.login, actor_id=current.person().id)
    return _account(link.person, link)


@blueprint.post("/site/backups")
@access.admin
@answers(None, tags=["site"], skip_validation=True)
def create_backup() -> Response:
    """All data as one SQLite file, which `grader restore` reads. For administrators."""
    backup = stream(*backups.open_backup(current.service(), current.person().id))
    # spectree would read the whole file into memory if it were returned.
    after_this_request(lambda _: backup)
    return Response()


def _account(person: Person, link: password_reset.Link | None) -> Account:
    return Account(login=person.login, name=person.name, site_role=person.site_role, link=link.url if link else None)
