"""Signing in through an OpenID Connect provider."""

from flask import Blueprint, redirect, session, url_for
from werkzeug import Response

from grader.service.accounts import identities
from grader.web import access, current, guards, openid
from grader.web.pages.accounts.identities import ask_for_proof
from grader.web.pages.accounts.sign_in import destination

blueprint = Blueprint("oidc", __name__, url_prefix="/sign-on/oidc")


@blueprint.get("")
@access.public
def start() -> Response:
    session["oidc_destination"] = destination()
    return openid.redirect_to_provider(current.service().public_url + url_for(".callback"))


@blueprint.get("/callback")
@access.public
def callback() -> Response:
    claim, then = openid.handle_callback(), session.pop("oidc_destination", "/")
    if (person := identities.sign_on(current.service(), claim)) is None:
        return ask_for_proof(claim, then)
    guards.sign_in(person)
    return redirect(then, 303)
