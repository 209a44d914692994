"""Every route of the site and the API, as every kind of visitor."""

import base64
import io
import itertools
import re
import zipfile
from contextlib import closing, suppress
from typing import Any, NamedTuple

import pytest
from sqlalchemy import select

from grader.storage.base import Base
from grader.web import access
from tests.fixtures.planted import MARKUP, SECRETS, Planted
from tests.fixtures.site import assert_accessible, soup

# Opening a route to more than staff is a decision, so it has to be written here as well.
FOR_ANYONE = """
    account.sign_in account.check_password links.forgot links.ask links.follow links.choose
    oidc.start oidc.callback identities.offer lti.keys lti.login lti.launch lti.choose lti.enter lti.connect
    setup.follow setup.create help.explanations help.styles editor.library static
    api.openapi operations.health operations.metrics
"""
FOR_ANY_ACCOUNT = """
    home.start home.courses account.account account.change_password account.sign_out tokens.create tokens.revoke
    setup.promote identities.accept identities.disconnect submission.find
    api.list_courses api.read_submission api.read_files
"""
FOR_STUDENTS = """
    home.assignments grades.own assignment.statement assignment.upload assignment.file assignment.archive
    submission.show submission.settled submission.located submission.file submission.changes feedback.ask
    editor.show editor.hand_in editor.ask queries.ask queries.answer queries.settled api.create_query api.read_query
    partners.invite partners.accept partners.cancel partners.seek partners.leave
    api.list_assignments api.read_assignment api.create_submission api.list_submissions
"""

VISITORS = {"ada": "student", "tom": "ta", "ines": "instructor"} | dict.fromkeys(("olga", "drew", "nora", "sam", None))
"""And their role in the course."""

on_both_databases = pytest.mark.parametrize(
    "planted", ["sqlite", pytest.param("postgresql", marks=pytest.mark.exhaustive)], indirect=True
)


class Visit(NamedTuple):
    endpoint: str
    method: str
    address: str
    rule: access.Rule
    response: Any


@pytest.fixture
def planted(request, copy_of):
    planted = copy_of(Planted, getattr(request, "param", "sqlite"))
    with closing(planted.service.database):
        yield planted


def rules_of(app):
    with app.app_context():
        return {route.endpoint: access.rule_of(route.endpoint) for route in app.url_map.iter_rules()}


def client_of(planted, name):
    client = planted.site.client(name and planted.members[name].person)
    if name:
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {planted.tokens[name]}"
    return client


def walk(planted, name, wanted, /, **places):
    """Visit each route that is `wanted(method, rule)`, with every combination of the things that it can name."""
    app, places = planted.site.app, planted.places | places
    rules = rules_of(app)
    for route in app.url_map.iter_rules():
        for method in sorted(route.methods - {"HEAD", "OPTIONS"}):
            if wanted(method, rule := rules[route.endpoint]):
                for values in itertools.product(*(places[each] for each in route.arguments)):
                    address = route.build(dict(zip(route.arguments, values, strict=True)))[1]
                    with client_of(planted, name).open(address, method=method) as response:
                        response.get_data()
                    yield Visit(route.endpoint, method, address, rule, response)


def admits(rule, name):
    if rule.site_roles:
        return name == "sam"
    return rule is access.public or bool(name and (not rule.roles or VISITORS[name] in rule.roles))


def reading(method, _rule):
    return method == "GET"


def secrets_in(visits):
    """By the address of the first page, archive or encoded file that has them."""
    found = {}
    for visit in visits:
        data = visit.response.data
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
            data = b"".join(map(archive.read, archive.namelist()))
        data += b"".join(map(base64.b64decode, re.findall(rb'"base64": ?"([^"]*)"', data)))
        text = re.sub(rb"</?span[^>]*>", b"", data)
        found = {secret: visit.address for secret in SECRETS if secret.encode() in text} | found
    return found


def everything_stored(planted):
    """But when a token was last used."""
    tables = (table for table in Base.metadata.tables.values() if table.name != "tokens")
    with planted.service.read() as session:
        return {table.name: session.execute(select(table)).all() for table in tables}


def assert_text_stays_text(response, address):
    if response.mimetype == "text/html":
        assert not re.search(r"<b data-planted|=.?javascript:", response.text), address


def test_every_route_declares_who_may_reach_it(planted):
    rules = rules_of(planted.site.app)

    assert {name for name, rule in rules.items() if rule is access.public} == set(FOR_ANYONE.split())
    assert {name for name, rule in rules.items() if rule is access.signed_in} == set(FOR_ANY_ACCOUNT.split())
    assert {name for name, rule in rules.items() if "student" in rule.roles} == set(FOR_STUDENTS.split())
    for route in planted.site.app.url_map.iter_rules():
        assert ("course" in route.arguments) == bool(rules[route.endpoint].roles), route


def test_a_route_without_a_rule_fails_the_walk_and_is_never_run(planted, new_site):
    calls, planted.site = [], new_site(planted.service)
    planted.site.app.add_url_rule("/forgotten", "forgotten", lambda: calls.append(1) or "")

    for attempt in (lambda: list(walk(planted, "ines", reading)), lambda: client_of(planted, "ines").get("/forgotten")):
        with pytest.raises(LookupError, match="forgotten declares no access rule"):
            attempt()
    assert not calls


@pytest.mark.parametrize("name", VISITORS)
def test_every_route_turns_away_whom_its_rule_does_not_admit(planted, name):
    before = everything_stored(planted)
    first_of_each = {place: values[:1] for place, values in planted.places.items()}

    for visit in walk(planted, name, lambda _, rule: not admits(rule, name), **first_of_each):
        if name is None and visit.method == "GET" and not visit.address.startswith("/api/"):
            assert visit.response.location.startswith("/sign-in?next="), visit
        else:
            is_known = VISITORS[name] or (name and visit.rule.site_roles)
            assert visit.response.status_code == (403 if is_known else 404 if name else 401), visit
        assert not secrets_in([visit])
    assert everything_stored(planted) == before


@on_both_databases
def test_an_instructor_reaches_every_page_and_every_secret_and_all_text_stays_text(planted):
    """So the addresses that the other walks try are real, and what they look for can be found."""
    visits = list(walk(planted, "ines", lambda method, rule: method == "GET" and admits(rule, "ines")))

    answered = {visit.endpoint for visit in visits if visit.response.status_code < 400}
    assert {visit.endpoint for visit in visits if visit.rule is not access.public} <= answered
    assert set(secrets_in(visits)) == SECRETS
    for visit in visits:
        assert_text_stays_text(visit.response, visit.address)


def test_an_administrator_reaches_the_sites_pages_and_nothing_of_a_course(planted):
    visits = list(walk(planted, "sam", lambda method, rule: method == "GET" and admits(rule, "sam")))

    assert {visit.response.status_code for visit in visits if visit.rule.site_roles} == {200}
    assert not secrets_in(visits)
    for visit in visits:
        assert_text_stays_text(visit.response, visit.address)


def test_a_student_reaches_no_solution_no_hidden_result_and_nobody_elses_work(planted):
    visits = list(walk(planted, "ada", lambda _, rule: admits(rule, "ada")))

    assert not secrets_in(visits)
    bobs = [visit for visit in visits if re.search(rf"/submissions/{planted.places['submission'][1]}\b", visit.address)]
    assert {visit.response.status_code for visit in bobs if visit.method == "GET"} == {404}
    for visit in visits:
        assert_text_stays_text(visit.response, visit.address)
    own = soup(next(visit.response for visit in visits if visit.endpoint == "submission.show"))
    for place in ("title", ".note", ".actual", ".listing .line", ".listing .comment", ".facts", "#requests .comment"):
        assert any("<b data-planted>" in each.get_text() for each in own.select(place)), place


def test_a_ta_reaches_no_file_of_the_solution(planted):
    found = secrets_in(walk(planted, "tom", lambda method, rule: method == "GET" and admits(rule, "tom")))

    assert SECRETS - set(found) == {
        "secret_yaml",
        "secret_solution",
        "secret_support",
        "secret_database",
        "secret_sample",
    }


def test_staff_of_another_course_reach_nothing_of_this_one_through_their_own(planted):
    def ours(tables):
        people = (
            "people",
            "comments",
            "marks",
            "overrides",
            "allowances",
            "regrade_requests",
            "pairings",
            "lti_contexts",
        )
        return {name: tables[name] for name in people}

    before = everything_stored(planted)
    visits = list(walk(planted, "olga", lambda _, rule: admits(rule, "olga"), course=["other"], assignment=["tiny"]))

    assert not secrets_in(visits)
    assert ours(everything_stored(planted)) == ours(before)


def forms_of(planted, name):
    """One for each route that a page's form leads to, with its method and its address."""
    routes, found = planted.site.app.url_map.bind("localhost"), {}
    first = {place: planted.places[place][:1] for place in ("assignment", "submission", "name", "mistake")}
    for visit in walk(planted, name, lambda method, rule: method == "GET" and admits(rule, name), **first):
        for form in soup(visit.response).select("main form") if visit.response.mimetype == "text/html" else ():
            method, address = form.get("method", "get"), form.get("action", visit.address)
            assert bool(form.select("[name=csrf_token]")) == (method == "post"), visit.address
            found.setdefault(routes.match(address.partition("?")[0], method)[0], (method, address, form))
    # These would put the course out of reach of the forms that follow.
    return [form for endpoint, form in found.items() if not endpoint.startswith(("withdrawal.", "archiving."))]


@on_both_databases
@pytest.mark.parametrize("name", ["ada", "ines", pytest.param("sam", marks=pytest.mark.exhaustive)])
def test_a_form_needs_its_forgery_token_and_nonsense_in_it_is_refused_or_kept_as_text(planted, name):
    """An exception in a view fails the test."""
    forms, before = forms_of(planted, name), everything_stored(planted)
    tokenless = planted.site.client(planted.members[name].person)
    del tokenless.environ_base["HTTP_X_CSRFTOKEN"]

    for address in (address for method, address, _ in forms if method == "post"):
        assert "This form is from an earlier session" in tokenless.post(address).text, address
    assert everything_stored(planted) == before

    for nonsense, (method, address, form) in itertools.product(("", "\0", "9" * 30, MARKUP), forms):
        fields = {
            each["name"]: {"hidden": each.get("value"), "file": (io.BytesIO(nonsense.encode()), "a.zip")}.get(
                each.get("type"), nonsense
            )
            for each in form.select("input[name], select[name], textarea[name]")
        }
        sent = {"data" if method == "post" else "query_string": fields}
        response = client_of(planted, name).open(address, method=method, follow_redirects=True, **sent)
        assert response.status_code < 500, address
        assert_text_stays_text(response, address)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [None, "ada", "ines", "sam"])
def test_every_page_is_accessible_and_fits_a_phone(planted, name, new_page):
    visits = walk(planted, name, lambda method, rule: method == "GET" and admits(rule, name))
    shown = [each for each in visits if each.response.status_code == 200 and b"<main" in each.response.data]
    pages = {each.endpoint: each.address for each in reversed(shown)}

    with planted.site.listening() as url:
        page = new_page(url, viewport={"width": 360, "height": 740})
        cookie = planted.site.cookie(name and planted.members[name].person)
        page.context.add_cookies([{"name": "steadfast", "value": cookie, "url": url}])
        for address in pages.values():
            page.goto(address)
            assert_accessible(page)
