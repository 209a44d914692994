"""Every link and form that the site offers, in each role and each state of a course."""

import io
import sqlite3
from contextlib import closing
from datetime import timedelta
from urllib.parse import parse_qs, unquote, urljoin, urlsplit

import pytest

from grader.course.policy import Extension, Policy
from grader.model.errors import BadInput
from grader.service.assignments import drafts, withdrawal
from grader.service.courses import archiving, members, partners
from grader.service.gradebook import extensions, policies
from grader.service.regrades import requests
from grader.service.site import roles
from grader.web.forms.refusals import OWN_FIELDS
from tests.fixtures.campus import grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.planted import FILES, Planted
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import soup, words
from tests.fixtures.uploading import upload_as

TYPED = {
    "login": "cleo@example.edu",
    "logins": "cleo@example.edu",
    "one": "bob@example.edu",
    "other": "cleo@example.edu",
    "id": "logic-2",
    "timezone": "UTC",
    "first_due": "2031-01-01",
    "points": "1",
    "days": "1",
    "marker": None,
    "query": "warm(X)",
    "name": "new",
    **dict.fromkeys(("auth_url", "token_url", "keys_url"), "https://lms.example/"),
}
"""For an empty field. Any other that is required gets its own value, or `1`."""
TYPED_BY_ROUTE = {"people.add": {"login": "new@example.edu"}, "site.add_instructor": {"login": "new@example.edu"}}


def as_planted(planted):
    pass


def closed(planted):
    day, now = timedelta(days=1), planted.service.now()
    policy = Policy(due=now + day, closes=now + day, release=now + day, max_attempts=1, partners=True)
    policies.set_policy(planted.service, planted.assignment, policy)
    planted.service.now.advance(days=5)


def paired(planted):
    logins = [planted.members[name].person.login for name in ("ada", "dan")]
    partners.pair(planted.service, planted.assignment, logins, planted.members["ines"].person_id)


def with_exceptions(planted):
    """Cleo is excused, Bob has dropped, Tom may create courses, Ines has tried the assignment, and Ada has asked."""
    service, tiny = planted.service, planted.assignment
    ada, bob, cleo, tom, ines = (planted.members[name] for name in ("ada", "bob", "cleo", "tom", "ines"))
    extensions.grant(service, tiny, cleo.person_id, Extension(excused=True), "Ill", actor_id=None)
    members.set_dropped(service, ines, bob.person_id, True)
    roles.set_role(service, tom.person.login, "creator")
    upload_as(service, ines.person_id, "logic", "tiny", [("tiny.pl", b"warm(green).\n")])
    grade_queued(service)
    requests.ask_for_regrade(service, ada, tiny, planted.places["submission"][0], "Again?")


def republished(planted):
    publish_uncompiled(planted.service, "logic", "tiny", FILES | {"README.md": b"Version 2"})
    policies.set_policy(planted.service, planted.assignment, Policy())


def unpublished(planted):
    drafts.begin(planted.service, planted.members["ines"], planted.later, 1)
    for slug, state in (("tiny", "unpublished"), ("later", "removed")):
        withdrawal.set_state(planted.service, planted.course, slug, state)


def removed(planted):
    withdrawal.set_state(planted.service, planted.course, "tiny", "removed")


def archived(planted):
    archiving.set_archived(planted.service, planted.course, True)


class Walk:
    """One visitor's way through the site. The database is put back after each form."""

    def __init__(self, planted, name):
        self.site, self.person = planted.site, planted.members[name].person
        self.database = sqlite3.connect(planted.service.database.url.database)
        self.start = sqlite3.connect(":memory:")
        self.database.backup(self.start)
        self.faults, self.forms = [], {}

    def close(self):
        self.database.close()
        self.start.close()

    def route(self, address, method):
        """What tells an address from others: not the file's name, nor the catalogue's entry, nor a filter's value."""
        parts = urlsplit(address)
        endpoint, values = self.site.app.url_map.bind("localhost").match(unquote(parts.path), method)
        named = frozenset(each for each in values.items() if each[0] not in ("name", "entry"))
        return endpoint, named, frozenset(parse_qs(parts.query))

    def follow_links(self):
        client, waiting, seen = self.site.client(self.person), [("/", "")], set()
        while waiting:
            address, origin = waiting.pop()
            if (route := self.route(address, "GET")) in seen:
                continue
            seen.add(route)
            with client.get(address) as response:
                if response.status_code >= 400:
                    self.faults.append(f"{origin} links to {address}: {words(response)}")
                elif response.location:
                    waiting.append((urljoin(address, response.location), origin))
                elif response.mimetype == "text/html":
                    page = soup(response)
                    links = (urljoin(address, each["href"]).partition("#")[0] for each in page.select("a[href]"))
                    waiting += [(link, address) for link in links if link.startswith("/")]
                    for button in page.select("form button:not([type=button], fieldset[disabled] *)"):
                        self.note(Form(None, address, button.find_parent("form"), button))
        self.start.backup(self.database)

    def note(self, form):
        fixed = frozenset(each for each in form.fields().items() if each[0] not in OWN_FIELDS)
        route = self.route(form.action, form.method)
        self.forms.setdefault((route[:2], fixed if form.method == "POST" else None), (route[0], form))

    def send(self, form, typed):
        files = form.tag.select("[type=file][required]")
        return form.send(typed, **{each["name"]: (io.BytesIO(b"warm(green).\n"), "warm.pl") for each in files})

    def send_twice(self, endpoint, form):
        form.client, fields = self.site.client(self.person), form.fields()
        typed = {
            each["name"]: TYPED.get(each["name"]) or each.get("value") or "1"
            for each in form.tag.select("[name]:not([type=file], [type=hidden], button)")
            if not fields.get(each["name"]) and (each.has_attr("required") or each["name"] in TYPED)
        } | TYPED_BY_ROUTE.get(endpoint, {})
        first = self.send(form, typed)
        if first.status_code == 409 and (agreement := soup(first).select_one("#refusal [type=checkbox]")):
            typed[agreement["name"]] = agreement["value"]
            first = self.send(form, typed)
        if first.status_code >= 400:
            message = soup(first).select_one("#refusal").text.strip()
            named = (each.partition("@")[0] for each in typed.values() if "@" in each)
            is_about_typing = first.status_code == 400 or any(name in message for name in named)
            if not (is_about_typing and form.tag.select(".field, .drop")):
                self.faults.append(f"{form.page} offers {endpoint}: {message}")
        elif form.method == "POST" and first.content_length is not None:
            stored, second = self.stored(), self.send(form, typed)
            if (second.status_code, second.location, second.data) != (first.status_code, first.location, first.data):
                self.faults.append(f"{endpoint} ends elsewhere the second time")
            if self.stored() != stored:
                self.faults.append(f"{endpoint} does its work twice")
        first.close()
        self.start.backup(self.database)

    def stored(self):
        tables = self.database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return [self.database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables]

    def refuse(self, endpoint, form, monkeypatch):
        """Every field is changed, and the view refuses."""

        def view(**_):
            raise BadInput("Not like that.")

        vars(view).update(vars(self.site.app.view_functions[endpoint]))
        form.client, typed = self.site.client(self.person), {}
        for field in form.tag.select(
            "[name]:is(textarea, select, input):not([type=hidden], [type=file], [type=password])"
        ):
            value = f'\n <{len(typed)}> "é" ' if field.name == "textarea" else f'<{len(typed)}> "é"'
            if field.name == "select":
                value = field.select("option")[-1]["value"] if field.option else None
            elif field.get("type") in ("checkbox", "radio"):
                value = None if field.has_attr("checked") else field.get("value", "on")
            typed.setdefault(field["name"], []).extend([] if value is None else [value])
        with monkeypatch.context() as patch:
            patch.setitem(self.site.app.view_functions, endpoint, view)
            page = soup(self.send(form, typed))
        notice = page.select_one("#refusal[autofocus]:has([role=alert]):not(details:not([open]) *)")
        if notice is None:
            self.faults.append(f"{endpoint} on {form.page} shows its error nowhere on its page")
        elif typed:
            returned = Form(None, form.page, notice.find_parent("form") or page.title).fields()
            if {name: returned.getlist(name) for name in typed} != typed:
                self.faults.append(f"{endpoint} on {form.page} loses what was typed")


def case(name, state):
    is_quick = (name, state) in {("ada", as_planted), ("ada", archived)}
    return pytest.param(name, state, marks=() if is_quick else pytest.mark.exhaustive, id=f"{name}-{state.__name__}")


STATES = (as_planted, closed, paired, with_exceptions, republished, unpublished, removed, archived)


@pytest.mark.parametrize(
    ("name", "state"),
    [
        *(case(name, state) for name in ("ada", "tom", "ines") for state in STATES),
        case("sam", as_planted),
        case("olga", as_planted),
    ],
)
def test_what_is_offered_works_once_and_comes_back_whole_if_it_is_refused(copy_of, monkeypatch, name, state):
    planted = copy_of(Planted)
    with closing(planted.service.database):
        state(planted)
        with closing(Walk(planted, name)) as walk:
            walk.follow_links()
            for endpoint, form in walk.forms.values():
                walk.send_twice(endpoint, form)
            if state is as_planted:
                for endpoint, form in dict(walk.forms.values()).items():
                    if form.method == "POST":
                        walk.refuse(endpoint, form, monkeypatch)

    assert len(walk.forms) > 2
    assert not walk.faults, "\n".join(walk.faults)
