"""Following the link that makes the site's administrator."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.accounts.passwords import SHORTEST_PASSWORD
from grader.service.site import first_account
from grader.web import access, current, guards

blueprint = Blueprint("setup", __name__, url_prefix="/setup")


@blueprint.app_template_global()
def site_is_empty() -> bool:
    return first_account.is_empty(current.service())


@blueprint.get("")
@access.public
def follow() -> str:
    first_account.check_link(current.service(), request.args.get("token", ""))
    access.recognise()
    return render_template("site/first_account/follow.html", shortest=SHORTEST_PASSWORD)


@blueprint.post("")
@access.public
def create() -> Response:
    token, form = request.args.get("token", ""), request.form
    person = first_account.create_admin(current.service(), token, form["name"], form["login"], form["password"])
    guards.sign_in(person)
    flash(f"Your account is ready. From now on, sign in as `{person.login}`.")
    return redirect(url_for("creation.new"), 303)


@blueprint.post("/promotion")
@access.signed_in
def promote() -> Response:
    first_account.promote(current.service(), request.args.get("token", ""), current.person().id)
    flash("You administer this site now.")
    return redirect(url_for("site.index"), 303)
