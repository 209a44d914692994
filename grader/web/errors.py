"""Error responses: the refused form on its page, an error page, or JSON under /api/."""

import structlog
from flask import Flask, jsonify, make_response, redirect, render_template, request, url_for
from flask_limiter import RateLimitExceeded
from flask_wtf.csrf import CSRFError
from markupsafe import Markup
from werkzeug import Response, exceptions

from grader.model.errors import BadInput, GraderFault
from grader.service.errors import ChangedMeanwhile, Conflict, Forbidden, NotFound, TooOften
from grader.web import current
from grader.web.forms import refusals

STATUSES: dict[type[BadInput], int] = {NotFound: 404, Forbidden: 403, Conflict: 409, TooOften: 429, BadInput: 400}
TITLES = {400: "That did not work", 401: "Sign in first", 403: "Not allowed", 404: "Not found", 409: "Not now"}

log = structlog.get_logger()


def init_app(app: Flask) -> None:
    app.register_error_handler(BadInput, refusal)
    app.register_error_handler(GraderFault, _unavailable)
    app.register_error_handler(exceptions.HTTPException, _shown)


def status_of(error: BadInput) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(error, kind))


def refusal(error: BadInput, details: Markup | None = None) -> Response:
    """`details` go under the message, inside the refused form, and may ask for an agreement with further fields."""
    shown = exceptions.default_exceptions[status_of(error)](str(error))
    return _shown(shown, details, renew_hidden=isinstance(error, ChangedMeanwhile))


def _unavailable(error: GraderFault) -> Response:
    log.error("request failed", path=request.path, error=str(error))
    message = "The site cannot do that right now, and nothing was changed. Try again in a moment."
    return _shown(exceptions.ServiceUnavailable(message, retry_after=5))


def _shown(error: exceptions.HTTPException, details: Markup | None = None, *, renew_hidden: bool = False) -> Response:
    status, message = error.code or 500, _message(error)
    response: Response
    may_be_form = request.method == "POST" or status in (400, 409)
    if current.is_api():
        response = jsonify(error={"code": error.name.lower().replace(" ", "_"), "message": message})
    elif status == 401 and request.method == "GET":
        return redirect(url_for("account.sign_in", next=request.full_path.removesuffix("?")))
    elif may_be_form and (page := refusals.page_with_refusal(message, details, renew_hidden=renew_hidden)):
        response = page
    else:
        title, lost = TITLES.get(status, error.name.capitalize()), refusals.typed_texts()
        response = make_response(render_template("error.html", title=title, status=status, message=message, lost=lost))
    response.status_code = status
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _message(error: exceptions.HTTPException) -> str:
    match error:
        case CSRFError():
            return "This form is from an earlier session, so nothing was changed. Send it again from a fresh page."
        case exceptions.RequestEntityTooLarge():
            most = ((request.max_content_length or 0) >> 20) - 1  # the last is for the rest of the form
            return f"That is more than the site takes here ({most} MB of files), so nothing was stored."
        case exceptions.NotFound() if error.description == exceptions.NotFound.description:
            return "There is nothing at this address."
        case exceptions.MethodNotAllowed() if request.method == "GET" and not current.is_api():
            return "This address only takes a form, and has no page to show."
        case RateLimitExceeded():
            return "Too many tries. Wait a quarter of an hour, then try again."
        case exceptions.InternalServerError():
            return "Something went wrong on our side. It has been logged."
        case exceptions.BadRequestKeyError():
            return f"The field `{error.args[0]}` is missing."
    return error.description or error.name
