"""Each release leaves a small stored course here, and every later release must open them all."""

import csv
import json
import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import select

from grader.service.accounts.people import find_person
from grader.service.assignments.versions import find_assignment
from grader.service.courses.courses import find_course
from grader.service.gradebook import exports
from grader.service.queue import retries
from grader.service.regrades import apply_and_undo
from grader.service.submissions.runs import GRADER_VERSION
from grader.storage.tables import schema
from grader.storage.tables.marks import Mark
from grader.wiring import database
from grader.wiring.settings import Settings
from tests.fixtures.campus import grade_queued
from tests.fixtures.site import soup

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.sqlite3"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def meaning(release):
    return json.loads((release / "meaning.json").read_text(encoding="utf-8"))


@pytest.fixture
def service(request, release, meaning, new_service, tmp_path):
    """As an upgrade finds the data in place or, on PostgreSQL, as a restore brings them back."""
    if getattr(request, "param", None) == "postgresql":
        settings = Settings(data=tmp_path, database_url=request.getfixturevalue("postgres").new_database())
        database.restore(settings, release / "backup.sqlite3")
    else:
        settings = Settings(data=tmp_path, database_url=None)
        shutil.copyfile(release / "backup.sqlite3", settings.embedded_file)
    database.open_current(settings).close()
    service = new_service(settings.database)
    service.now.time = datetime.fromisoformat(meaning["now"])
    with closing(service.database):
        yield service


def includes(now, then):
    """A later release may add keys and columns."""
    if isinstance(then, dict):
        return all(key in now and includes(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(includes, now, then))
    return now == then


def grades(service):
    return list(csv.DictReader(exports.export_grades(service, "logic").decode("utf-8-sig").splitlines()))


def test_this_release_has_left_its_course():
    assert GRADER_VERSION in [folder.name for folder in RELEASES], "run python -m tests.releases.record"


@pytest.mark.parametrize("service", ["sqlite", "postgresql"], indirect=True)
def test_grades_reports_and_files_are_as_they_were(service, site, meaning):
    with service.read() as session:
        assert compare_metadata(MigrationContext.configure(session.connection()), schema()) == []
        assert set(session.scalars(select(Mark.out_of))) == {3}
    assert includes(grades(service), list(csv.DictReader(meaning["grades"].splitlines())))
    for path, then in meaning["answers"].items():
        now = site.client().get(f"/api/v1/{path}", headers={"Authorization": f"Bearer {meaning['token']}"}).json
        assert includes(now, then), path


def test_passwords_and_links_still_work(site, meaning):
    ada, link = site.client(), urlsplit(meaning["link"])
    ada.post("/sign-in", data=meaning["password"])
    assert "Ada Lovelace" in ada.get("/account").text
    assert "bob@example.edu" in site.client().get(link.path, query_string=link.query).text


@pytest.mark.parametrize(("login", "fewest"), [("ines@example.edu", 60), ("bob@example.edu", 10)])
def test_every_page_opens(service, site, login, fewest):
    with service.read() as session:
        client = site.client(find_person(session, login))
    paths = ["/"]
    for path in paths:
        page = client.get(path, follow_redirects=True)
        assert page.status_code == 200, path
        if page.mimetype == "text/html":
            found = dict.fromkeys(urlsplit(link["href"]).path for link in soup(page).select("a[href^='/courses/']"))
            paths += [each for each in found if each not in paths]
    assert len(paths) >= fewest


def test_unfinished_work_is_graded_and_a_regrade_can_be_undone(service):
    with service.read() as session:
        course, ines = find_course(session, "logic"), find_person(session, "ines@example.edu")
        tiny = find_assignment(session, course.id, "tiny")
    apply_and_undo.undo(service, tiny, 1, ines.id)
    service.now.advance(minutes=1)
    assert (len(retries.reclaim(service)), retries.retry(service, course.id, None, ines.id)) == (1, 1)
    grade_queued(service)
    _, bob, zoe = sorted(grades(service), key=lambda row: row["login"])
    assert [float(points) for points in (bob["tiny"], zoe["tiny"], zoe["quick"])] == [1, 2, 2]
