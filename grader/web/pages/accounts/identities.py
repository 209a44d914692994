"""Connecting a campus sign-on to an account, where no verified address does it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.accounts import identities
from grader.storage.tables.sign_on import Identity
from grader.web import access, current, sign_on_cookies

blueprint = Blueprint("identities", __name__, url_prefix="/sign-on")


@blueprint.app_template_global()
def own_identities() -> list[Identity]:
    return identities.identities_of(current.service(), current.person().id)


def ask_for_proof(claim: identities.Claim, then: str) -> Response:
    ticket = identities.offer(current.service(), claim, then, sign_on_cookies.issue_secret())
    return redirect(url_for("identities.offer", ticket=ticket), 303)


@blueprint.get("/connect")
@access.public
def offer() -> str:
    claim = identities.offered(current.service(), request.args["ticket"], sign_on_cookies.sent_secrets())
    access.recognise()
    return render_template("accounts/identities/connect.html", claim=claim)


@blueprint.post("/connect")
@access.signed_in
def accept() -> Response:
    return redirect(
        identities.accept(current.service(), request.args["ticket"], sign_on_cookies.sent_secrets(), current.person()),
        303,
    )


@blueprint.post("/disconnect")
@access.signed_in
def disconnect() -> Response:
    identities.disconnect(current.service(), current.person(), request.form["provider"])
    flash("That sign-on no longer opens your account.")
    return redirect(url_for("account.account"), 303)
