"""Joining and resetting a password through links, mailed by a real SMTP server or handed to staff."""

import csv
from dataclasses import replace

import pytest
from argon2 import PasswordHasher

from grader.service.accounts import password_mail, password_reset, passwords
from grader.service.courses.courses import create_course
from grader.wiring.mail import Smtp
from tests.fixtures.campus import grade_queued
from tests.fixtures.site import soup, words
from tests.fixtures.week import Week

PEOPLE = "/courses/logic/people"


@pytest.fixture(autouse=True)
def cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
    passwords._decoy.cache_clear()
    yield
    passwords._decoy.cache_clear()


@pytest.fixture
def mailed(service, mailbox):
    """A term whose service sends mail, and the mailbox."""
    return Week(replace(service, mailer=Smtp(mailbox.url, "grader@example.edu"))), mailbox


def sign_in(site, login, password, address="10.0.0.1"):
    form = {"login": login, "password": password}
    return site.client().post("/sign-in", data=form, environ_overrides={"REMOTE_ADDR": address}).status_code


def give_password(service, person, password):
    return password_reset.choose_password(
        service, password_reset.link_for_login(service, person.login).url.partition("=")[2], password
    )


def test_an_invitation_is_mailed_once_and_its_link_works_once(mailed, new_site):
    week, mailbox = mailed
    site, mailbox.answers["bob@example.edu"] = new_site(week.service), "550 No such user"
    ines, ada = site.client(week.ines), site.client()
    for _ in range(2):
        ines.post(f"{PEOPLE}/invitations")
        grade_queued(week.service)
    assert mailbox.recipients() == ["ada", "ines", "tom"]
    assert mailbox.letters[0]["Subject"] == "Join Logic Programming"
    assert "bob@example.edu mail refused" in words(ines.get(PEOPLE))

    link = mailbox.link(0)
    assert "Welcome, Ada Lovelace" in words(ada.get(link))
    assert "needs 8 to" in words(ada.post(link, data={"password": "short"}))
    assert "Tiny" in words(ada.post(link, data={"password": "a long one"}, follow_redirects=True))
    assert site.client().post(link, data={"password": "another one"}).status_code == 404
    assert [sign_in(site, "Ada@example.edu ", each) for each in ("a long one", "another one")] == [303, 400]
    week.service.now.advance(days=14)
    assert "has expired" in words(site.client().get(mailbox.link(2)))


@pytest.mark.parametrize("stage", ["answers", "data_answers"])
def test_mail_that_the_server_puts_off_is_sent_later_and_nobody_gets_two(mailed, stage):
    week, mailbox = mailed
    getattr(mailbox, stage)["ines@example.edu"] = "451 Try later"
    assert password_mail.invite(week.service, week.course) == 4
    grade_queued(week.service)
    assert mailbox.recipients() == ["ada", "bob", "tom"]
    getattr(mailbox, stage).clear()
    week.service.now.advance(minutes=5)
    grade_queued(week.service)
    assert mailbox.recipients() == ["ada", "bob", "tom", "ines"]


@pytest.mark.parametrize("hangs_up", [False, True])
def test_a_mail_whose_text_is_refused_holds_up_no_other(mailed, new_site, hangs_up):
    week, mailbox = mailed
    mailbox.data_answers["bob@example.edu"], mailbox.hangs_up = "554 5.7.1 Message rejected", hangs_up
    password_mail.invite(week.service, week.course)
    for _ in range(2):
        grade_queued(week.service)
        week.service.now.advance(minutes=5)
    assert mailbox.recipients() == ["ada", "ines", "tom"]
    assert "bob@example.edu mail refused" in words(new_site(week.service).client(week.ines).get(PEOPLE))


def test_a_reset_tells_nobody_who_has_an_account_and_ends_old_sessions(mailed, new_site):
    week, mailbox = mailed
    site = new_site(week.service)
    old_session = site.client(give_password(week.service, week.ada, "the old one"))
    answers = [words(site.client().post("/forgot", data={"login": each})) for each in ("ADA@example.edu", "nobody")]
    grade_queued(week.service)
    assert (answers[0], mailbox.recipients()) == (answers[1], ["ada"])
    assert old_session.get("/account").status_code == 200
    site.client().post(mailbox.link(), data={"password": "the new one"})
    assert old_session.get("/account").status_code == 302
    assert [sign_in(site, week.ada.login, each) for each in ("the old one", "the new one")] == [400, 303]
    asked = [site.client().post("/forgot", data={"login": week.ada.login}).status_code for _ in range(3)]
    assert asked == [200, 200, 429]


def test_without_mail_links_are_handed_to_instructors_but_open_no_other_course(service, week, site):
    week.enrol("Bob Kowalski", "ta", create_course(service, "ai", "AI", "UTC"))
    ines = site.client(week.ines)
    assert "sends no mail" in words(site.client().get("/forgot"))
    rows = csv.DictReader(ines.post(f"{PEOPLE}/links").data.decode("utf-8-sig").splitlines())
    handed = {row["login"]: row["link"] for row in rows}
    assert handed[week.bob.login].startswith("none")
    assert ines.post(f"{PEOPLE}/{week.bob.id}/link").status_code == 403
    second = soup(ines.post(f"{PEOPLE}/{week.ada.id}/link")).select_one("[name=link]")["value"]
    first, second = (each.removeprefix(service.public_url) for each in (handed[week.ada.login], second))
    assert site.client().post(first, data={"password": "a long one"}).status_code == 303
    assert site.client().get(second).status_code == 404


def test_a_handed_link_stops_working_once_it_would_open_another_course(service, week, site):
    handed = soup(site.client(week.ines).post(f"{PEOPLE}/{week.bob.id}/link")).select_one("[name=link]")["value"]
    path = handed.removeprefix(service.public_url)
    assert site.client().get(path).status_code == 200
    week.enrol("Bob Kowalski", "instructor", create_course(service, "ai", "AI", "UTC"))
    assert site.client().post(path, data={"password": "a long one"}).status_code == 404


def test_guessing_is_stopped_without_locking_the_owner_or_a_neighbour_out(service, week, site):
    for person in (week.ada, week.bob):
        give_password(service, person, "the right one")
    assert [sign_in(site, week.ada.login, f"guess {n}") for n in range(11)] == [400] * 10 + [429]
    assert sign_in(site, week.ada.login.upper(), "the right one") == 429
    assert sign_in(site, week.bob.login, "the right one") == 303
    assert sign_in(site, week.ada.login, "the right one", "10.0.0.2") == 303
