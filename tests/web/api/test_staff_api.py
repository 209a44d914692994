"""Every answer here is checked against the OpenAPI description, by openapi-core."""

import base64
import re
from io import BytesIO

import pytest
from openapi_core import OpenAPI
from openapi_core.contrib.werkzeug import WerkzeugOpenAPIRequest, WerkzeugOpenAPIResponse
from werkzeug import Request

from grader.course.policy import Policy
from grader.service.accounts import api_tokens
from grader.service.assignments.folder_zip import zipped
from grader.service.gradebook.policies import set_policy
from tests.conftest import ROOT
from tests.fixtures.campus import HALF_RIGHT, RIGHT, TINY, grade_queued
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import soup, words

COURSE = "/courses/logic"
TINY_URL = f"{COURSE}/assignments/tiny"
ROSTER = b"Name,Email,Role\nCy Warren,cy@example.edu,student\nAda King,ada@example.edu,student\n"
_described = []


class Script:
    def __init__(self, site, token):
        self.client, self.token = site.app.test_client(), token
        if not _described:  # checking the description itself is slow, so it is done once
            _described.append(OpenAPI.from_dict(self.client.get("/api/v1/openapi.json").json))

    def __call__(self, method, path, status=200, *, file=None, form=None, confirm=None, **options):
        if file:
            options["data"] = {"file": (BytesIO(file[1]), file[0]), **(form or {})}
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers |= {"Confirm-Losses": confirm} if confirm else {}
        answer = self.client.open("/api/v1" + path.removeprefix("/api/v1"), method=method, headers=headers, **options)
        assert answer.status_code == status, answer.text
        asked = Request.from_values(answer.request.path, method=method)
        _described[0].validate_response(WerkzeugOpenAPIRequest(asked), WerkzeugOpenAPIResponse(answer))
        self.location = answer.location
        return answer.json

    def refusal(self, *arguments, **options):
        return self(*arguments, **options)["error"]["message"]

    def every(self, path):
        items = []
        while path:
            page = self("GET", path)
            items, path = items + page["items"], page["next"]
        return items


@pytest.fixture
def script(site, campus):
    return lambda person: Script(site, person and api_tokens.create_token(campus.service, person.login))


def operations(site):
    paths = site.client().get("/api/v1/openapi.json").json["paths"]
    return {(method.upper(), path) for path, methods in paths.items() for method in methods}


def test_every_route_is_described_and_in_the_manual(site):
    routes = {
        (method, re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rule.rule))
        for rule in site.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/") and rule.endpoint != "api.openapi"
    }
    assert routes == operations(site)
    manual = re.findall(r"^\| `([A-Z]+) (/\S+)`", (ROOT / "docs/reference/api.md").read_text(encoding="utf-8"), re.M)
    written = {(method, "/api/v1" + re.sub(r"[A-Z]+", "*", path)) for method, path in manual}
    assert written == {(method, re.sub(r"{\w+}", "*", path)) for method, path in routes}


def test_every_route_wants_a_token_and_hides_other_courses(site, campus, script):
    names = {"course": "other", "assignment": "tiny", "login": "ada@example.edu"}
    for method, path in operations(site):
        path = re.sub(r"{(\w+)}", lambda name: names.get(name[1], "1"), path)
        assert script(None)(method, path, 401)["error"]["code"] == "unauthorized"
        if path.startswith("/api/v1/site/"):
            assert script(campus.ines)(method, path, 403)["error"]["code"] == "forbidden"
        elif path != "/api/v1/courses":
            assert script(campus.ines)(method, path, 404)["error"]["code"] == "not_found"


@on_both_databases
def test_the_roster_is_previewed_imported_and_read_in_pages(campus, script):
    ines, path = script(campus.ines), f"{COURSE}/roster"
    assert ines.every("/courses") == [
        {
            "id": "logic",
            "title": "Logic Programming",
            "timezone": "Europe/Berlin",
            "role": "instructor",
            "archived": False,
        }
    ]
    changes = ines("POST", f"{path}?preview=true&drop_absent=true", file=("r.csv", ROSTER))
    listed = [[each["login"] for each in changes[kind]] for kind in ("added", "updated", "dropped")]
    assert listed == [["cy@example.edu"], ["ada@example.edu"], ["bob@example.edu"]]
    first = ines("GET", f"{path}?limit=2")

    ines("POST", path, file=("r.csv", ROSTER))
    logins = [each["login"].split("@")[0] for each in first["items"] + ines.every(first["next"])]
    assert logins == ["ada", "bob", "cy", "ines", "tom"]
    assert "header" in ines.refusal("POST", path, 400, file=("r.csv", b"1,2\n"))
    script(campus.tom)("POST", path, 403, file=("r.csv", ROSTER))
    script(campus.ada)("GET", path, 403)


def test_an_assignment_is_published_by_a_worker_or_refused_with_the_cause(campus, script):
    ines, path = script(campus.ines), f"{COURSE}/publications"

    def publish(files, **form):
        assert ines("POST", path, 202, file=("a.zip", zipped("colours", files)), form=form)["status"] == "queued"
        grade_queued(campus.service)
        return ines("GET", ines.location)

    assert publish(TINY, due="2026-10-31 20:00")["version"] == 1
    assert publish({**TINY, "README.md": b"New"}, id="tiny")["version"] == 2
    refused = publish({**TINY, "solution/tiny.pl": b"warm(red).\n"})
    assert (refused["status"], "cool/1" in refused["message"]) == ("refused", True)
    assert [(each["id"], each["version"], each["due_at"]) for each in ines.every(f"{COURSE}/assignments?limit=1")] == [
        ("colours", 1, "2026-10-31T19:00:00+00:00"),
        ("tiny", 2, None),
    ]
    misspelt = zipped("colours", {**TINY, "assignment.yaml": TINY["assignment.yaml"].replace(b"hidden", b"hiden")})
    assert "assignment.yaml:14" in ines.refusal("POST", path, 400, file=("a.zip", misspelt))
    assert "`dew`" in ines.refusal("POST", path, 400, file=("a.zip", zipped("a", TINY)), form={"dew": "2027-01-01"})
    script(campus.tom)("POST", path, 403, file=("a.zip", misspelt))


@on_both_databases
def test_staff_read_all_submissions_and_grades_and_students_only_their_own(campus, script):
    ada, bob, tom = script(campus.ada), script(campus.bob), script(campus.tom)
    path = f"{TINY_URL}/submissions"
    key = ada("POST", path, 202, file=("tiny.pl", HALF_RIGHT))["id"]
    grade_queued(campus.service)
    bob("POST", path, 202, file=("tiny.pl", RIGHT))

    def listed(caller, query=""):
        return [
            (each["login"][:3], each["score"], each["max_score"]) for each in caller.every(f"{path}?limit=1{query}")
        ]

    assert listed(tom) == [("ada", 1, 2), ("bob", None, None)]
    assert listed(tom, "&status=queued") == listed(tom, "&login=Bob@example.edu") == [("bob", None, None)]
    assert (listed(ada), listed(ada, "&login=bob@example.edu")) == ([("ada", 1, 1)], [])
    assert [len(caller("GET", f"/submissions/{key}")["report"]["problems"]) for caller in (ada, tom)] == [1, 2]
    [file] = tom("GET", f"/submissions/{key}/files")["files"]
    assert (file["name"], base64.b64decode(file["base64"])) == ("tiny.pl", HALF_RIGHT)
    bob("GET", f"/submissions/{key}/files", 404)

    grades = [each["grades"]["tiny"] for each in tom.every(f"{COURSE}/grades?limit=1")]
    assert [(each["status"], each["points"]) for each in grades] == [("graded", 1), ("pending", None)]
    ada("GET", f"{COURSE}/grades", 403)


def test_an_extension_moves_one_students_deadline_until_it_is_taken_back(campus, script):
    set_policy(campus.service, campus.assignment, Policy(due=campus.service.now(), late_penalty=10))
    campus.service.now.advance(hours=30)
    ines, ada, path = script(campus.ines), script(campus.ada), f"{TINY_URL}/extensions"
    assert ada("GET", TINY_URL)["warnings"]
    ada("POST", f"{TINY_URL}/submissions?warned=false", 409, file=("tiny.pl", RIGHT))

    granted = ines("PUT", f"{path}/Ada@example.edu", json={"days": 2, "reason": "Ill"})
    assert granted["due_at"].startswith("2026-10-03T")
    assert (ines.every(path), ada("GET", TINY_URL)["warnings"]) == ([granted], [])
    ada("PUT", f"{path}/ada@example.edu", 403, json={"days": 9, "reason": "Please"})
    ines("PUT", f"{path}/tom@example.edu", 404, json={"days": 1, "reason": "No student"})

    ines("DELETE", f"{path}/ada@example.edu")
    assert (ines.every(path), bool(ada("GET", TINY_URL)["warnings"])) == ([], True)


def test_a_request_that_lowers_a_grade_lists_the_losses_and_needs_their_confirmation(campus, script):
    set_policy(campus.service, campus.assignment, Policy(due=campus.service.now(), late_penalty=10))
    campus.service.now.advance(hours=30)
    campus.submit(campus.ada)
    grade_queued(campus.service)
    ines, path = script(campus.ines), f"{TINY_URL}/extensions/ada@example.edu"
    assert [ines("POST", path, json={"days": 1, "reason": "Ill"})["days"] for _ in range(2)] == [1, 2]

    error = ines("DELETE", path, 409)["error"]
    [loss] = error["losses"]
    assert (loss["login"], loss["before"], loss["after"]) == ("ada@example.edu", "2 of 2", "1.6 of 2")
    assert "It was 2 days late." in loss["why"]
    ines("DELETE", path, 409, confirm="something else")
    ines("DELETE", path, confirm=error["confirmation"])

    def publish(confirm=None):
        folder = {"file": ("tiny.zip", zipped("tiny", TINY)), "form": {"due": "2026-09-29 20:00"}}
        ines("POST", f"{COURSE}/publications", 202, confirm=confirm, **folder)
        grade_queued(campus.service)
        return ines("GET", ines.location)

    refused = publish()
    assert refused["status"] == "refused" and "Ada Lovelace in Tiny, from 1.6 of 2 to 1.4 of 2" in refused["message"]
    assert publish(refused["confirmation"])["status"] == "published"


def test_a_bad_request_names_its_cause(campus, script):
    ines, extension = script(campus.ines), f"{TINY_URL}/extensions/ada@example.edu"
    for query, cause in [("limit=0", "limit"), ("limit=x", "limit"), ("logn=ada", "logn"), ("status=done", "status")]:
        assert cause in ines.refusal("GET", f"{TINY_URL}/submissions?{query}", 400)
    for body, cause in [
        ({"days": 1}, "reason"),
        ({"days": 1, "reason": "\ud800"}, "reason"),
        ({"days": True, "reason": "x"}, "days"),
        ({"days": -1, "reason": "x"}, "days"),
        ({"day": 1, "reason": "x"}, "day"),
    ]:
        assert cause in ines.refusal("PUT", extension, 400, json=body)
    for options in [
        {"data": "{", "content_type": "application/json"},
        {"data": '{"days": 1, "reason": "x"}'},
        {"json": []},
    ]:
        assert "JSON" in ines.refusal("PUT", extension, 400, **options)
    assert "field named `file`" in ines.refusal("POST", f"{COURSE}/roster", 400, data={"roster": "x"})


def test_a_token_is_shown_once_and_its_owner_can_revoke_it(site, campus):
    client = site.client(campus.ada)
    token = soup(client.post("/account/tokens", data={"label": "Laptop"})).select_one("#token").text
    Script(site, token)("GET", "/courses")
    account = client.get("/account")
    assert "Laptop" in words(account) and token not in account.text
    revoke = soup(account).select_one("form[action$=revoke]")["action"]
    assert site.client(campus.bob).post(revoke).status_code == 404
    client.post(revoke)
    Script(site, token)("GET", "/courses", 401)


def test_policies_are_read_and_changed_field_by_field(campus, script):
    ines, path = script(campus.ines), f"{TINY_URL}/policy"
    assert ines("PATCH", f"{COURSE}/policy", json={"drop_lowest": 2}) == {"grace_days": 0, "drop_lowest": 2}
    assert ines("PATCH", f"{COURSE}/policy", json={"grace_days": 3}) == ines("GET", f"{COURSE}/policy")

    ines("PATCH", path, json={"due": "2026-10-05 20:00", "release": "2026-10-06 08:00", "cooldown": 5, "weight": 2.5})
    policy = ines("PATCH", path, json={"sections": {"Lab: A": {"due": "2026-10-07 20:00"}}, "droppable": False})
    assert policy["sections"] == {"Lab: A": {"due": "2026-10-07T18:00:00+00:00", "closes": None}}
    assert policy["release"] == "2026-10-07T18:00:00+00:00"
    assert (policy["cooldown"], policy["weight"], policy["droppable"]) == (5, 2.5, False)
    assert ines("PATCH", path, json={"sections": {"Lab: A": None}, "weight": None}) == ines("GET", path)
    assert ines("GET", path) == policy | {"sections": {}, "weight": None}
    assert "Due: " in ines.refusal("PATCH", path, 400, json={"due": "soon"})
    assert "JSON object" in ines.refusal("PATCH", path, 400, data={"due": "2026-10-09"})


def test_an_override_passes_the_maximum_only_as_extra_credit(campus, script):
    tom, path = script(campus.tom), f"{TINY_URL}/overrides/ada@example.edu"
    assert "extra credit" in tom.refusal("PUT", path, 400, json={"points": 2.5, "reason": "Elegant"})
    assert "0 to 4" in tom.refusal("PUT", path, 400, json={"points": 25, "reason": "Elegant", "extra_credit": True})
    tom("PUT", path, json={"points": 2.5, "reason": "Elegant", "extra_credit": True})
    ada = tom.every(f"{COURSE}/grades")[0]
    assert (ada["grades"]["tiny"]["points"], ada["total"]) == (2.5, 125)
    assert "would lower" in tom.refusal("DELETE", f"{path}?reason=Slip", 409)
