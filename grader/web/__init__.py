"""The site. Every module in `pages` adds its `blueprint` to it."""

import importlib
import pkgutil
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from flask import Blueprint, Flask, Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.routing import IntegerConverter, Map

from grader.intake import MAX_UNPACKED_BYTES
from grader.service.context import Service
from grader.service.secrets import secret
from grader.web import access, api, concurrency, current, errors, losses, pages, templating
from grader.web.forms import repeats
from grader.web.guards import HEADERS, csrf, limiter, logins

__all__ = ["create_app"]


def create_app(service: Service, limiter_uri: str = "memory://") -> Flask:
    """`limiter_uri` names where the processes of one site count failed sign-ins together."""
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=secret(service, "session"),
        SESSION_COOKIE_NAME="steadfast",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=service.public_url.startswith("https:"),
        PERMANENT_SESSION_LIFETIME=timedelta(days=14),
        MAX_CONTENT_LENGTH=MAX_UNPACKED_BYTES + (1 << 20),
        # A page that has been open all evening must still take an upload.
        WTF_CSRF_TIME_LIMIT=None,
        # The token is enough, and some browsers send no referrer.
        WTF_CSRF_SSL_STRICT=False,
        RATELIMIT_STORAGE_URI=limiter_uri,
        RATELIMIT_IN_MEMORY_FALLBACK_ENABLED=True,
    )
    app.json = JSON(app)
    app.url_map.converters["int"] = RowId
    app.after_request(_protect)
    current.init_app(app, service)
    logins.init_app(app, add_context_processor=False)
    concurrency.init_app(app)
    app.before_request(concurrency.wait_unless_upload)
    app.before_request(repeats.answer_before_guards)
    # Access comes before the other guards: they read the request's body, and a stranger's is not worth reading.
    app.before_request(access.enforce)
    app.before_request(concurrency.receive_upload)
    csrf.init_app(app)
    limiter.init_app(app)
    repeats.init_app(app)
    errors.init_app(app)
    losses.init_app(app)
    templating.init_app(app)
    for blueprint in _pages():
        app.register_blueprint(blueprint)
    app.register_blueprint(csrf.exempt(api.blueprint))
    access.public(app.view_functions["static"])
    return app


class JSON(DefaultJSONProvider):
    sort_keys = False

    def loads(self, s: str | bytes, **options: Any) -> Any:
        try:
            return super().loads(s, **options)
        except RecursionError as error:
            raise ValueError("the JSON is nested too deeply") from error


class RowId(IntegerConverter):
    """An id in a URL. One too large for the database gives 404."""

    regex = r"[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=current.LARGEST_ID)


def _pages() -> Iterator[Blueprint]:
    for module in pkgutil.walk_packages(pages.__path__, f"{pages.__name__}."):
        if not module.ispkg:
            yield importlib.import_module(module.name).blueprint


def _protect(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
