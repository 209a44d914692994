"""The administrator's page: who may create courses, every course's instructors, password links and backups."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.service.accounts import password_reset
from grader.service.site import backups, courses, roles
from grader.web import access, current, navigation
from grader.web.downloads import stream

blueprint = Blueprint("site", __name__, url_prefix="/site")


@blueprint.app_template_global()
def local_address() -> str | None:
    """The site's address, if no other machine can follow a link to it."""
    url = current.service().public_url
    host = urlsplit(url).hostname or ""
    with suppress(ValueError):
        return url if host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified else None
    return None


@blueprint.get("")
@access.admin
@navigation.entry("site", "Site", 20)
def index() -> str:
    holders, listed = roles.list_holders(current.service()), courses.list_courses(current.service())
    return render_template("site/administration/index.html", holders=holders, courses=listed, roles=roles.ROLES)


@blueprint.post("/roles")
@access.admin
def grant() -> ResponseReturnValue:
    form = request.form
    granted = roles.set_role(current.service(), form["login"], form["role"], form["name"], actor_id=current.person().id)
    return _done(granted, f"{granted.person.name} {roles.ROLES[form['role']]}.")


@blueprint.post("/roles/removal")
@access.admin
def revoke() -> Response:
    granted = roles.set_role(current.service(), request.form["login"], None, actor_id=current.person().id)
    flash(f"{granted.person.name} can create no more courses, and keeps those that they have.")
    return redirect(url_for("home.courses" if granted.person.id == current.person().id else ".index"), 303)


@blueprint.post("/instructors")
@access.admin
def add_instructor() -> ResponseReturnValue:
    form = request.form
    granted = courses.add_instructor(
        current.service(), form["course"], form["login"], form["name"], actor_id=current.person().id
    )
    return _done(granted, f"{granted.person.name} teaches {form['course']}.")


@blueprint.post("/links")
@access.admin
def hand_link() -> str:
    link = password_reset.link_for_login(current.service(), request.form["login"], actor_id=current.person().id)
    return render_template("site/administration/link.html", link=link)


@blueprint.post("/backups")
@access.admin
def back_up() -> Response:
    return stream(*backups.open_backup(current.service(), current.person().id))


def _done(granted: roles.Granted, message: str) -> ResponseReturnValue:
    if granted.link:
        return render_template("site/administration/link.html", link=granted.link, message=message)
    flash(message)
    return redirect(url_for("home.courses" if granted.person.id == current.person().id else ".index"), 303)
