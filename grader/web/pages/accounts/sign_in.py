"""Signing in and out, and a person's own password."""

import re

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.model.errors import BadInput
from grader.service.accounts import passwords
from grader.web import access, current, guards, navigation

blueprint = Blueprint("account", __name__)


def _login_from_here() -> str:
    return f"{guards.login_key()}@{request.remote_addr}"


def _failed(response: Response) -> bool:
    return response.status_code == 400


@blueprint.get("/sign-in")
@access.public
def sign_in() -> ResponseReturnValue:
    return redirect(destination()) if access.recognise() else render_template("accounts/sign_in/sign_in.html")


# Only failures count. A campus shares few addresses, and a classmate must not find it easy to lock someone out.
@blueprint.post("/sign-in")
@access.public
@guards.limiter.limit("10 per 15 minutes", key_func=_login_from_here, deduct_when=_failed)
@guards.limiter.limit("50 per 15 minutes", key_func=guards.login_key, deduct_when=_failed)
@guards.limiter.limit("300 per 15 minutes", deduct_when=_failed)
def check_password() -> Response:
    person = passwords.authenticate(current.service(), request.form["login"], request.form["password"])
    if person is None:
        raise BadInput("That login and password do not match.")
    guards.sign_in(person)
    return redirect(destination(), 303)


@blueprint.post("/sign-out")
@access.signed_in
def sign_out() -> Response:
    guards.sign_out()
    return redirect(url_for(".sign_in"), 303)


@blueprint.get("/account")
@access.signed_in
@navigation.entry("site", "Account", 90)
def account() -> str:
    return render_template("accounts/sign_in/account.html", shortest=passwords.SHORTEST_PASSWORD)


@blueprint.post("/account/password")
@access.signed_in
@guards.limiter.limit("10 per 15 minutes", key_func=lambda: str(current.person().id), deduct_when=_failed)
def change_password() -> Response:
    form = request.form
    guards.sign_in(passwords.change_password(current.service(), current.person(), form["current"], form["new"]))
    flash("Your password is changed. You are signed out everywhere else, and your API tokens are revoked.")
    return redirect(url_for(".account"), 303)


def destination() -> str:
    """Where to go after signing in: `next`, if that is a path on this site."""
    wanted = request.args.get("next", "")
    return request.script_root + (wanted if re.fullmatch(r"/(?!/)[^\\\x00-\x1f]*", wanted) else "/")
