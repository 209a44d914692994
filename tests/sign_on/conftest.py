from dataclasses import replace

import pytest
import requests
from bs4 import BeautifulSoup
from sqlalchemy import select

from grader.lti.platform import new_private_key
from grader.service.lti import platforms
from grader.service.secrets import secret
from grader.storage.tables.courses import Enrolment
from tests.fixtures.campus import grade_queued
from tests.sign_on.platform import INSTRUCTOR, running


@pytest.fixture
def address(site):
    """Where the site listens, which it knows as its public address."""
    with site.listening() as url:
        site.app.extensions["service"] = replace(site.app.extensions["service"], public_url=url)
        yield url


class Visitor(requests.Session):
    """A browser that runs no scripts. `page` is the last answer."""

    def request(self, *arguments, **options):
        self.page = super().request(*arguments, timeout=60, **options)
        return self.page

    def form(self, selector="main form"):
        """The address and fields of a form on the page."""
        form = BeautifulSoup(self.page.text, "html.parser").select_one(selector)
        fields = {field["name"]: field.get("value", "") for field in form.select("input")}
        return requests.compat.urljoin(self.page.url, form.get("action", "")), fields

    def submit(self, selector="main form", **changes):
        url, fields = self.form(selector)
        return self.post(url, data=fields | changes)


@pytest.fixture
def visitor(site, address):
    def new(person=None):
        browser = Visitor()
        if person:
            browser.cookies.set("steadfast", site.cookie(person), domain="127.0.0.1")
        return browser

    return new


@pytest.fixture
def login_of(address):
    """Whom a browser is signed in as, or None."""

    def login(browser):
        page = requests.get(f"{address}/account", cookies=browser.cookies, allow_redirects=False, timeout=60)
        return (
            BeautifulSoup(page.text, "html.parser").select_one(".heading .muted").text
            if page.status_code == 200
            else None
        )

    return login


@pytest.fixture(scope="session")
def tool_key():
    return new_private_key()


class Lti:
    """The platform, registered as `campus` with its addresses trusted. Ines teaches its course."""

    def __init__(self, platform, campus, visitor):
        self.platform, self.campus, self.service, self.visitor = platform, campus, campus.service, visitor
        self.trust(True)
        platform.add("Ines Duarte", INSTRUCTOR)

    def trust(self, trusted):
        platforms.register(self.service, "campus", self.platform.settings, trust_email=trusted)

    def begin(self, user, link="menu", browser=None):
        """A browser that holds the platform's signed launch, and has not yet sent it."""
        browser = browser or self.visitor()
        browser.get(self.platform.login_url(user, link))
        return browser

    def launch(self, user, link="menu", browser=None):
        browser = self.begin(user, link, browser)
        browser.submit("form")
        return browser

    def connect(self):
        assert self.launch("ines").submit().ok

    def work(self, **span):
        self.service.now.advance(**span or {"minutes": 20})
        grade_queued(self.service)

    def roles(self):
        with self.service.read() as session:
            current = session.scalars(select(Enrolment).filter_by(course_id=self.campus.course.id, dropped=False))
            return {each.person.login.removesuffix("@example.edu"): each.role for each in current}


@pytest.fixture
def lti(campus, address, visitor, tool_key):
    secret(campus.service, "lti", lambda: tool_key)
    with running(address) as platform:
        yield Lti(platform, campus, visitor)
