"""Asking staff, on the site and in the API, whether an action may lower grades."""

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from grader.service.errors import Conflict
from grader.service.gradebook.losses import LowersGrades
from grader.web import current, errors
from grader.web.api.base import Cause, Error, Loss
from grader.web.forms import refusals

FIELD, HEADER = "confirm_losses", "Confirm-Losses"
MOST_ON_PAGE = 500


def init_app(app: Flask) -> None:
    app.before_request(_read_confirmation)
    app.register_error_handler(LowersGrades, _ask)


def _read_confirmation() -> None:
    """Only staff are asked, since the question shows other people's grades and hidden points."""
    if "viewer" in g and current.viewer().is_staff:
        g.confirmed = (request.headers.get(HEADER) if current.is_api() else request.form.get(FIELD)) or None


def _ask(error: LowersGrades) -> ResponseReturnValue:
    if current.is_api():
        losses = [Loss.of(loss) for loss in error.losses]
        cause = Cause(code="conflict", message=str(error), losses=losses, confirmation=error.confirmation)
        return jsonify(Error(error=cause).model_dump()), 409
    details = render_template("losses.html", error=error, field=FIELD, most=MOST_ON_PAGE)
    # Without a page to go back to, the message alone has to name the losses.
    shown = Conflict(f"{error.headline}.") if refusals.PAGE in request.form else error
    return errors.refusal(shown, details=Markup(details))
