"""Registering learning platforms, as `grader lti` does."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.lti.platform import Platform
from grader.service.forms import typed_text
from grader.service.lti import platforms
from grader.web import access, current

blueprint = Blueprint("registry", __name__, url_prefix="/site/platforms")


@blueprint.get("")
@access.admin
def index() -> str:
    known = platforms.list_platforms(current.service())
    edited = next((each for each in known if each.name == request.args.get("edit")), None)
    urls = platforms.tool_urls(current.service().public_url)
    return render_template("site/platforms/index.html", known=known, edited=edited, urls=urls)


@blueprint.post("")
@access.admin
def register() -> Response:
    form = {name: value.strip() for name, value in request.form.items()}
    platform = Platform(
        typed_text(request.form["issuer"], "the issuer"),
        typed_text(request.form["client_id"], "the client id"),
        tuple(typed_text(request.form["deployments"], "a deployment's id").replace(",", " ").split()),
        form.get("auth_url", ""),
        form.get("token_url", ""),
        form.get("keys_url", ""),
        form.get("token_audience") or None,
    )
    name = form.get("name", "")
    platforms.register(
        current.service(), name, platform, trust_email="trust_email" in form, actor_id=current.person().id
    )
    flash(f"{name} is registered. An instructor connects a course by opening the tool there.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/removal")
@access.admin
def remove() -> Response:
    platforms.remove(current.service(), request.form["name"], actor_id=current.person().id)
    flash("The platform is removed. Accounts, work and grades stay.")
    return redirect(url_for(".index"), 303)
