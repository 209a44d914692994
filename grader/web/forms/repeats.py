"""A form that is sent twice does its work once, and both requests get the same answer."""

import hashlib
import json
import secrets
from typing import Any

import structlog
from flask import Flask, Response, flash, g, request, session
from flask.json.tag import TaggedJSONSerializer

from grader.model.errors import GraderFault
from grader.service import sent_forms
from grader.service.errors import Conflict
from grader.web import current

KEY = "form_key"
LARGEST_ANSWER = 1 << 20
"""A larger one is a download, which is made again."""
_LOGIN, _FLASHES = "_user_id", "_flashes"

log = structlog.get_logger()
_serializer = TaggedJSONSerializer()


def init_app(app: Flask) -> None:
    """Call this after the guards are in place: only a form that has passed them is claimed."""
    app.add_template_global(lambda: secrets.token_urlsafe(16), KEY)
    app.before_request(_claim)
    app.after_request(_redirect_for_script)
    app.after_request(_store_answer)
    app.teardown_request(_release)


def answer_before_guards() -> Response | None:
    """The first request may have ended the session or removed the page, so that the guards would refuse a repeat."""
    if request.mimetype != "application/x-www-form-urlencoded" or not _has_key():
        return None
    answer = sent_forms.earlier_answer(current.service(), _digest())
    return _repeat(answer) if answer else None


def _claim() -> Response | None:
    if not _has_key():
        return None
    digest = _digest()
    if answer := sent_forms.claim(current.service(), digest):
        return _repeat(answer)
    g.claimed_form = digest, session.get(_LOGIN), list(session.get(_FLASHES, ()))
    return None


def _store_answer(response: Response) -> Response:
    is_small = response.content_length is not None and response.content_length <= LARGEST_ANSWER
    if "claimed_form" not in g or response.status_code >= 400 or not is_small:
        return response
    digest, sender, earlier_flashes = g.pop("claimed_form")
    response.direct_passthrough = False
    answer = {
        "sender": sender,
        "session": dict(session),
        "flashes": [each for each in session.get(_FLASHES, ()) if each not in earlier_flashes],
        "response": (response.get_data(), response.status_code, response.headers.to_wsgi_list()),
    }
    try:
        sent_forms.store_answer(current.service(), digest, _serializer.dumps(answer).encode())
    except GraderFault as error:
        # The work is done, and the sender must hear so.
        log.error("form's answer not stored", path=request.path, error=str(error))
    return response


def _release(_error: BaseException | None) -> None:
    if claimed := g.pop("claimed_form", None):
        try:
            sent_forms.release(current.service(), claimed[0])
        except GraderFault as error:
            log.error("form not released", path=request.path, error=str(error))


def _repeat(stored: bytes) -> Response:
    answer: dict[str, Any] = _serializer.loads(stored.decode())
    if session.get(_LOGIN) == answer["session"].get(_LOGIN):
        for tone, message in answer["flashes"]:
            if (tone, message) not in session.get(_FLASHES, ()):
                flash(message, tone)
    elif session.get(_LOGIN) == answer["sender"]:
        # The form signed someone in or out, and the browser dropped the first answer with its cookie.
        session.clear()
        session.update(answer["session"])
    else:
        raise Conflict("This form was sent in an earlier session, and is not sent again.")
    return Response(*answer["response"])


def _redirect_for_script(response: Response) -> Response:
    """`fetch` either follows a redirect, which would use up its flashes, or hides where it leads."""
    if "Sent-By-Script" in request.headers and response.status_code in (302, 303):
        response.status_code = 204
    return response


def _has_key() -> bool:
    return request.method == "POST" and request.endpoint is not None and not current.is_api() and KEY in request.form


def _digest() -> bytes:
    files = []
    for name, file in request.files.items(multi=True):
        files.append((name, file.filename, hashlib.sha256(file.read()).hexdigest()))
        file.seek(0)
    return hashlib.sha256(
        json.dumps([request.full_path, list(request.form.items(multi=True)), files]).encode()
    ).digest()
