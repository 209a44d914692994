"""The routes that outside scripts rely on."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest

from grader.service.accounts import api_tokens
from grader.service.submissions import results
from grader.storage.tables.submissions import Submission
from tests.fixtures.campus import grade_queued
from tests.fixtures.quick import RIGHT, WRONG
from tests.fixtures.site import Site

UPLOAD = "/api/v1/courses/class/assignments/quick/submissions"


@pytest.fixture
def client_of(quick):
    app = Site(quick.service).app

    def client_of(name=None, role="student"):
        client = app.test_client()
        if name:
            client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {quick.token(name, role)}"
        return client

    return client_of


def upload(client, source=RIGHT, url=UPLOAD):
    return client.post(url, data={"file": (BytesIO(source), "My Quick (1).PY")})


def test_from_upload_to_report(client_of, service):
    ada = client_of("ada")
    accepted = upload(ada, WRONG)
    assert (accepted.status_code, accepted.json["status"]) == (202, "queued")
    waiting = ada.get(accepted.location).json
    assert (waiting["id"], waiting["place"], waiting["report"]) == (accepted.json["id"], 1, None)

    grade_queued(service)
    result = ada.get(accepted.location).json
    assert (result["status"], result["report"]["format"], result["report"]["max_score"]) == ("graded", 1, 1)
    [problem] = result["report"]["problems"]
    assert (problem["id"], problem["findings"][0]["kind"]) == ("shown", "not_admissible")
    assert len(client_of("tom", "ta").get(accepted.location).json["report"]["problems"]) == 2


def test_who_is_let_in(client_of, service):
    ada, nobody = client_of("ada"), client_of()
    own = upload(ada).location
    assert [client_of("bob").get(own).status_code, nobody.get(own).status_code] == [404, 401]
    assert upload(nobody).status_code == 401
    assert nobody.get("/healthz").status_code == 200
    assert "/api/v1/submissions/{submission_id}" in nobody.get("/api/v1/openapi.json").json["paths"]
    api_tokens.revoke_token(service, "ada@class.example", 1)
    assert ada.get(own).status_code == 401


def test_a_refusal_names_its_cause_and_stores_nothing(client_of, quick):
    ada = client_of("ada")
    refusals = [
        (upload(ada, b""), 400, "empty"),
        (upload(ada, b"%PDF-1.7\n" + bytes(300)), 400, "PDF"),
        (ada.post(UPLOAD, data={"other": (BytesIO(RIGHT), "quick.py")}), 400, "file"),
        (ada.post(UPLOAD, json={"file": "text"}), 400, "multipart"),
        (upload(ada, bytes(22 << 20)), 413, "MB"),
        (upload(ada, url=UPLOAD.replace("quick", "slow")), 404, "slow"),
        (upload(ada, url=UPLOAD.replace("class", "other")), 404, "other"),
        (ada.get(f"/api/v1/submissions/{10**30}"), 404, ""),
    ]
    for answer, status, word in refusals:
        assert (answer.status_code, word in answer.json["error"]["message"]) == (status, True), answer.json
    assert quick.rows(Submission) == []


def test_several_files_and_the_forms_description(client_of):
    parts = [(BytesIO(RIGHT), "quick.py"), (BytesIO(b"X = 1\n"), "helper.py")]
    assert client_of("ada").post(UPLOAD, data={"file": parts}).status_code == 202
    form = client_of().get("/api/v1/openapi.json").json["components"]["schemas"]["Upload"]
    assert (form["required"], form["properties"]["file"]["format"]) == (["file"], "binary")


def test_a_caller_can_wait_for_the_result(client_of, service):
    ada = client_of("ada")
    own = upload(ada).location
    assert ada.get(f"{own}?wait=0.05").json["status"] == "queued"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(ada.get, f"{own}?wait=30")
        grade_queued(service)
        assert waiting.result().json["report"]["score"] == 1


def test_nobody_waits_on_a_busy_site(client_of, monkeypatch):
    monkeypatch.setattr(results, "_waiters", results.BoundedSemaphore(0))
    monkeypatch.setattr(results, "time", None)
    ada = client_of("ada")
    assert ada.get(f"{upload(ada).location}?wait=30").json["status"] == "queued"
