"""The site, under gunicorn."""

import gc
from collections.abc import Callable
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from werkzeug.middleware.proxy_fix import ProxyFix

from grader.service.context import Service
from grader.service.site.first_account import greeting
from grader.web import create_app
from grader.wiring.assembly import open_service
from grader.wiring.queue import limiter_url
from grader.wiring.settings import Settings
from grader.wiring.supervisor import die_with

THREADS = 500
"""Started at need. Most only read a request and wait for its turn: see `web.concurrency`."""


def build_site(settings: Settings, service: Service) -> Flask:
    app = create_app(service, limiter_url(settings))
    app.config["METRICS_TOKEN"] = settings.metrics_token
    app.config.update({name.upper(): value for name, value in settings if name.startswith("oidc_")})
    if settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.proxies, x_proto=1)  # type: ignore[method-assign]
    return app


def tune_garbage_collector() -> None:
    """A page about a whole class makes many short-lived objects, which would set off full collections."""
    gc.freeze()
    gc.set_threshold(50_000)


def run_site(settings: Settings, descriptor: int, say: Callable[[str], None] | None) -> None:
    """Serve on a bound socket until SIGTERM or SIGINT. `say` is told how to make the first account."""
    service = open_service(settings)
    if say and (advice := greeting(service)):
        say(advice)
    app = build_site(settings, service)
    # Connections must not cross the fork.
    service.database.close()
    tune_garbage_collector()
    options = {
        "bind": f"fd://{descriptor}",
        "workers": settings.web_processes,
        "worker_class": "gthread",
        "threads": THREADS,
        "graceful_timeout": 3,
        "loglevel": "warning",
        "control_socket_disable": True,
        "post_fork": lambda arbiter, _: die_with(arbiter.pid),
    }
    Gunicorn(app, options).run()


class Gunicorn(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self._app, self._options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app
