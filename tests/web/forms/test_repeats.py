"""A form that is sent twice."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import select

from grader.service import sent_forms
from grader.service.accounts import api_tokens, password_reset
from grader.storage.tables.sent_forms import SentForm
from tests.fixtures.forms import Form
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import soup, words


def token_form(site, person):
    return Form.on(site.client(person), "/account", "[name=label]")


def test_a_reload_shows_the_same_token_which_is_not_stored_in_clear(site, campus):
    form = token_form(site, campus.ada)

    first, second = (soup(form.send(label="Laptop")).select_one("#token").text for _ in range(2))

    assert first == second
    assert len(api_tokens.list_tokens(campus.service, campus.ada.login)) == 1
    with campus.service.read() as session:
        assert first.encode() not in session.scalars(select(SentForm.answer)).one()


def test_other_content_or_a_fresh_form_is_a_new_request(site, campus):
    form = token_form(site, campus.ada)

    for each, label in ((form, "Laptop"), (form, "Desktop"), (token_form(site, campus.ada), "Laptop")):
        each.send(label=label)

    assert len(api_tokens.list_tokens(campus.service, campus.ada.login)) == 3


def test_whoever_has_the_browser_after_signing_out_gets_no_earlier_answer(site, campus):
    form = token_form(site, campus.ada)
    token = soup(form.send(label="Laptop")).select_one("#token").text
    form.client.post("/sign-out")

    again = form.send(label="Laptop")

    assert (again.status_code, token in again.text) == (409, False)


@pytest.mark.parametrize("first_answer_arrives", [True, False])
def test_a_double_click_on_a_form_that_starts_a_session_ends_signed_in(site, campus, first_answer_arrives):
    link = password_reset.link_for_login(campus.service, campus.ada.login).url.removeprefix(campus.service.public_url)
    form = Form.on(site.client(), link, "[name=password]")
    cookie = form.client.get_cookie("steadfast").value

    first = form.send(password="a long password")
    if not first_answer_arrives:
        form.client.set_cookie("steadfast", cookie)
    second = form.send(password="a long password")

    assert (second.status_code, second.location) == (303, first.location)
    assert words(form.client.get("/account")).count("Your password is set") == 1


@on_both_databases
@pytest.mark.parametrize("answer", [b"done", None])
def test_a_repeat_waits_for_the_first_and_takes_over_if_that_is_refused(service, monkeypatch, answer):
    digest, is_waiting = bytes(32), Event()
    monkeypatch.setattr(sent_forms.time, "sleep", lambda _: is_waiting.set())
    assert sent_forms.claim(service, digest) is None

    with ThreadPoolExecutor() as pool:
        repeat = pool.submit(sent_forms.claim, service, digest)
        assert is_waiting.wait(60)
        if answer:
            sent_forms.store_answer(service, digest, answer)
        sent_forms.release(service, digest)

    assert repeat.result() == answer


def test_a_repeat_takes_over_from_a_process_that_died(service):
    sent_forms.claim(service, bytes(32))
    service.now.advance(minutes=2)

    assert sent_forms.claim(service, bytes(32)) is None
