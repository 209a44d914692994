"""Error responses: an HTML page, or JSON under /api/."""

import structlog
from flask import Flask, jsonify, make_response, redirect, render_template, request, url_for
from flask_wtf.csrf import CSRFError
from werkzeug import Response, exceptions

from grader.model.errors import BadInput, GraderFault
from grader.service.errors import Conflict, Forbidden, NotFound
from grader.web import current

STATUSES: dict[type[BadInput], int] = {NotFound: 404, Forbidden: 403, Conflict: 409, BadInput: 400}
TITLES = {400: "That did not work", 401: "Sign in first", 403: "Not allowed", 404: "Not found", 409: "Not now"}

log = structlog.get_logger()


def init_app(app: Flask) -> None:
    app.register_error_handler(BadInput, _refused)
    app.register_error_handler(GraderFault, _unavailable)
    app.register_error_handler(exceptions.HTTPException, _shown)


def status_of(error: BadInput) -> int:
    return next(status for kind, status in STATUSES.items() if isinstance(error, kind))


def _refused(error: BadInput) -> Response:
    return _shown(exceptions.default_exceptions[status_of(error)](str(error)))


def _unavailable(error: GraderFault) -> Response:
    log.error("request failed", path=request.path, error=str(error))
    message = "The site cannot do that right now, and nothing was changed. Try again in a moment."
    return _shown(exceptions.ServiceUnavailable(message, retry_after=5))


def _shown(error: exceptions.HTTPException) -> Response:
    status, message = error.code or 500, _message(error)
    if current.is_api():
        response = jsonify(error={"code": error.name.lower().replace(" ", "_"), "message": message})
    elif status == 401 and request.method == "GET":
        return redirect(url_for("account.sign_in", next=request.full_path.removesuffix("?")))
    else:
        title = TITLES.get(status, error.name.capitalize())
        response = make_response(render_template("error.html", title=title, status=status, message=message))
    response.status_code = status
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _message(error: exceptions.HTTPException) -> str:
    match error:
        case CSRFError():
            return "This form is from an earlier session, so nothing was changed. Reload its page and send it again."
        case exceptions.RequestEntityTooLarge():
            most = ((request.max_content_length or 0) >> 20) - 1  # the last is for the rest of the form
            return f"That is more than the site takes here ({most} MB of files), so nothing was stored."
        case exceptions.NotFound() if error.description == exceptions.NotFound.description:
            return "There is nothing at this address."
        case exceptions.MethodNotAllowed() if request.method == "GET" and not current.is_api():
            return "This address only takes a form, and has no page to show."
        case exceptions.TooManyRequests():
            return "Too many tries. Wait a quarter of an hour, then try again."
        case exceptions.InternalServerError():
            return "Something went wrong on our side. It has been logged."
        case exceptions.BadRequestKeyError():
            return f"The field `{error.args[0]}` is missing."
    return error.description or error.name
