"""What was opened or handed out earlier does not undo what happened since."""

from datetime import timedelta

import pytest

from grader.course.policy import Policy
from grader.service.accounts import api_tokens, password_reset
from grader.service.assignments import versions
from grader.service.errors import Conflict
from grader.service.gradebook import policies
from tests.fixtures.campus import TINY, grade_queued
from tests.fixtures.site import soup

POLICY = "/courses/logic/assignments/tiny/policy"


def test_a_policy_form_from_before_a_release_does_not_take_it_back(site, campus):
    client = site.client(campus.ines)

    def form():
        fields = soup(client.get(POLICY)).select("[name=seen], [name=release]")
        return {each["name"]: each.get("value", "") for each in fields} | {"max_attempts": "3"}

    stale = form()
    policies.release_grades(campus.service, campus.assignment)
    assert [client.post(POLICY, data=data).status_code for data in (stale, form())] == [409, 303]
    assert policies.current_policy(campus.service, campus.assignment) == Policy(
        max_attempts=3, release=campus.service.now()
    )
    with pytest.raises(policies.PolicyChangedMeanwhile):
        policies.set_policy(campus.service, campus.assignment, Policy(max_attempts=4), replacing=Policy())


def test_a_token_outlasts_joining_but_not_a_reset(campus):
    service, login = campus.service, campus.ada.login
    token, works = api_tokens.create_token(service, login), []
    for password in ("first password", "second password"):
        password_reset.choose_password(
            service, password_reset.link_for_login(service, login).url.partition("=")[2], password
        )
        works.append(api_tokens.token_holder(service, token) is not None)
    assert works == [True, False]


def test_publishing_moves_a_due_time_only_if_no_grade_falls(campus):
    service, now, day = campus.service, campus.service.now(), timedelta(days=1)
    policies.set_policy(service, campus.assignment, Policy(due=now, late_penalty=10))
    campus.submit(campus.ada)
    grade_queued(service)
    with pytest.raises(Conflict, match=r"Ada Lovelace in Tiny, from 2 of 2 to 1\.8 of 2"):
        versions.publish(service.confirming(None), "logic", "tiny", TINY, due_at=now - day)
    assert versions.publish(service, "logic", "tiny", TINY, due_at=now + day).due_at == now + day
