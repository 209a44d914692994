"""A person's own API tokens."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.accounts import api_tokens
from grader.service.forms import typed_text
from grader.storage.tables.tokens import Token
from grader.web import access, current

blueprint = Blueprint("tokens", __name__, url_prefix="/account/tokens")


@blueprint.app_template_global()
def own_tokens() -> list[Token]:
    return api_tokens.list_tokens(current.service(), current.person().login)


@blueprint.post("")
@access.signed_in
def create() -> str:
    person, label = current.person(), typed_text(request.form["label"], "what the token is for")
    token = api_tokens.create_token(current.service(), person.login, label, actor_id=person.id)
    return render_template("accounts/api_tokens/created.html", token=token, url=current.service().public_url)


@blueprint.post("/<int:token_id>/revoke")
@access.signed_in
def revoke(token_id: int) -> Response:
    api_tokens.revoke_token(current.service(), current.person().login, token_id, actor_id=current.person().id)
    flash("The token is revoked.")
    return redirect(url_for("account.account"), 303)
