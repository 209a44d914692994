"""Finding the site's pages by following its links, and counting the statements that each needs."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from urllib.parse import urldefrag, urljoin, urlsplit

from flask import Flask
from flask.testing import FlaskClient
from sqlalchemy import event

from benchmarks.dashboard.course import TAS, Size, upload_again
from grader.service.accounts.passwords import session_key
from grader.service.context import Service
from grader.storage.tables.people import Person

VIEWS = {
    "gradebook.table": ("search=family1", "sort=total&descending=1", "status=late", "ta=2&only=week3"),
    "regrades.show": ("never_lower=1",),
}
"""Parameters that make a page do other work."""
LEEWAY = 2
"""Statements that depend on which submission a page shows, such as one that a partner uploaded."""


def find_pages(client: FlaskClient) -> dict[str, str]:
    """One address for each route that links lead to, but the zip of feedback files.

    Later links come first, and so the latest assignment's.
    """
    routes = client.application.url_map.bind("localhost")
    found: dict[str, str] = {}
    waiting = ["/courses/large/"]
    while waiting:
        address = waiting.pop(0)
        endpoint = routes.match(urlsplit(address).path)[0]
        if endpoint in found or endpoint == "exports.feedback":
            continue
        found[endpoint] = address
        response = client.get(address)
        assert response.status_code < 400, address
        page = response.text if response.mimetype == "text/html" else ""
        links = [response.location] if response.location else re.findall(r'<a [^>]*href="([^"]+)"', page)[::-1]
        waiting += [url for link in links if (url := urldefrag(urljoin(address, unescape(link))).url).startswith("/")]
    for endpoint in VIEWS.keys() & found.keys():
        found |= {f"{endpoint}?{view}": f"{urlsplit(found[endpoint]).path}?{view}" for view in VIEWS[endpoint]}
    return found


def visitors(app: Flask, service: Service, size: Size) -> dict[str, FlaskClient]:
    people = {"instructor": 1, "student": TAS + 1 + size.students}
    return {role: _signed_in(app, service, person) for role, person in people.items()}


def count_statements(app: Flask, service: Service, size: Size) -> dict[tuple[str, str], int]:
    """By role and page, each just after an upload."""
    counts = {}
    for role, client in visitors(app, service, size).items():
        for name, address in find_pages(client).items():
            upload_again(service, size)
            with _statements(service) as run:
                client.get(address)
            counts[role, name] = len(run)
    return counts


def _signed_in(app: Flask, service: Service, person_id: int) -> FlaskClient:
    client = app.test_client()
    with service.read() as session, client.session_transaction() as cookie:
        cookie["_user_id"] = session_key(session.get_one(Person, person_id))
    return client


@contextmanager
def _statements(service: Service) -> Iterator[list[str]]:
    """The SQL that is run meanwhile."""
    run: list[str] = []

    def note(_connection: object, _cursor: object, statement: str, *_: object) -> None:
        if not statement.startswith("BEGIN"):
            run.append(statement)

    event.listen(service.database.engine, "before_cursor_execute", note)
    try:
        yield run
    finally:
        event.remove(service.database.engine, "before_cursor_execute", note)
