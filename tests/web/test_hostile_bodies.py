"""A body that cannot be read is refused, on every route."""

import re
from io import BytesIO

import pytest

from grader.service.accounts import api_tokens
from grader.service.assignments.folder_zip import zipped
from grader.service.site import roles
from tests.fixtures.campus import TINY

BODIES = [
    *('{"days": %s}' % ("[" * depth + "]" * depth) for depth in (300, 900)),
    "[" * 100_000,
    '{"a":' * 100_000,
    '{"reason": "\\ud800"}',
    '{"days": %s}' % ("9" * 5000),
    b'{"a": "\xff"}',
]


@pytest.fixture
def headers(campus):
    return {"Authorization": f"Bearer {api_tokens.create_token(campus.service, campus.ines.login)}"}


def test_no_json_breaks_a_route(site, campus, headers):
    names = {"course": "logic", "assignment": "tiny", "login": campus.ada.login}
    client, statuses = site.client(campus.ines), set()
    roles.set_role(campus.service, campus.ines.login, "admin")
    # These read no body. One would make the others read-only, and the other is slow.
    left_out = ("api.archive_course", "api.create_backup")
    for rule in (each for each in site.app.url_map.iter_rules() if each.endpoint not in left_out):
        path = re.sub(r"<(?:[^>]*:)?(\w+)>", lambda name: names.get(name[1], "1"), rule.rule)
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}) if path.startswith("/api/") else ():
            for body in BODIES:
                answer = client.open(path, method=method, data=body, content_type="application/json", headers=headers)
                statuses.add(answer.status_code)
                assert answer.status_code in (400, 404) or method != "PUT", path
    assert {200, 400} <= statuses <= {200, 400, 404}


def test_json_with_a_byte_order_mark_is_read(site, campus, headers):
    path = f"/api/v1/courses/logic/assignments/tiny/extensions/{campus.ada.login}"
    body = '\ufeff{"days": 2, "reason": "Ill"}'.encode()
    assert site.client().put(path, data=body, content_type="application/json", headers=headers).json["days"] == 2


@pytest.mark.parametrize("value", [b'!!int ""', rb'"\Uffffffff"', rb'"\ud800"', b"[" * 1000], ids=len)
def test_a_draft_with_unreadable_yaml_opens(site, campus, value):
    files = {**TINY, "assignment.yaml": TINY["assignment.yaml"].replace(b"format: 1", b"format: " + value)}
    upload = {"file": (BytesIO(zipped("odd", files)), "odd.zip")}
    page = site.client(campus.ines).post("/courses/logic/drafts/", data=upload, follow_redirects=True)
    assert (page.status_code, "assignment.yaml" in page.text) == (200, True)
