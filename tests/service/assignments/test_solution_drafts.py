"""A draft from a solution file, on the site and through the API."""

import io

import pytest
from playwright.sync_api import expect

from grader.service.accounts import api_tokens
from grader.service.assignments import drafts, solution_drafts
from grader.service.courses.courses import find_enrolment
from grader.service.errors import Conflict
from grader.service.queue import execute
from tests.fixtures.campus import grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.site import soup, words

DRAFTS = "/courses/logic/drafts/"
SOLUTION = b"double(N, D) :- D is N * 2.\n"


def work(service):
    """All but the mutants, which come last."""
    while (job := execute.next_job(service, "test")) and job.kind != "mutate_draft":
        outcome = execute.run_job(service, job)
        assert isinstance(outcome, dict), outcome
        execute.store_outcome(service, job, outcome)


@pytest.fixture
def ines(campus):
    with campus.service.read() as session:
        return find_enrolment(session, "logic", campus.ines.id)


def test_from_a_solution_through_its_questions_to_examples_that_follow_a_fix(campus, site, ines):
    service, client = campus.service, site.client(campus.ines)
    page = Form.on(client, DRAFTS, ".drop").send(file=(io.BytesIO(SOLUTION), "Double It.pl")).location
    assert page == f"{DRAFTS}double-it/questions" and "reading the solution" in words(client.get(page))
    work(service)
    assert all(
        said in words(client.get(page)) for said in ("What will be asked", "agrees with", "double/2: N has the type")
    )

    [field] = [each.input["name"] for each in soup(client.get(page)).select(".field") if "N has the type" in each.text]
    Form.on(client, page, "#answers").send({field: "between(1, 9)"})
    work(service)
    opened = drafts.open_draft(service, campus.course, "double-it")
    assert b"+N:between(1, 9)" in opened.files["assignment.yaml"] and not opened.verdict.mistakes

    drafts.edit(service, ines, "double-it", opened.draft.digest, "solution/Double It.pl", "double(N, D) :- D is N * 3.")
    work(service)
    stale = drafts.open_draft(service, campus.course, "double-it").verdict.disagreements
    assert {each.file for each in stale} == {"README.md", "starter/Double It.plt"}
    assert "drafting again writes the examples anew" in words(client.get(f"{DRAFTS}double-it/"))

    Form.on(client, page, "#answers").send()
    work(service)
    opened = drafts.open_draft(service, campus.course, "double-it")
    assert b"between(1, 9)" in opened.files["assignment.yaml"] and b"* 3" in opened.files["solution/Double It.pl"]
    assert opened.verdict.examples and not opened.verdict.disagreements


def test_drafting_again_asks_before_it_replaces_an_edit_and_keeps_other_files(campus, ines):
    service = campus.service
    uploads = [("util.py", b"TWO = 2\n"), ("twice.py", b"from util import TWO\ndef twice(n: int): return TWO * n\n")]
    slug = solution_drafts.start(service, ines, uploads, "", "")
    work(service)
    for path in ("README.md", "notes.txt"):
        drafts.edit(service, ines, slug, drafts.open_draft(service, campus.course, slug).draft.digest, path, "Mine")

    with pytest.raises(Conflict, match=r"replace the changes to `README\.md`\."):
        solution_drafts.answer(service, ines, slug, {}, replace_edits=False)
    solution_drafts.answer(service, ines, slug, {}, replace_edits=True)
    drafts.edit(service, ines, slug, drafts.open_draft(service, campus.course, slug).draft.digest, "README.md", "Late")
    work(service)

    opened = drafts.open_draft(service, campus.course, slug)
    assert (slug, opened.files["README.md"], opened.files["notes.txt"]) == ("twice", b"Late", b"Mine")
    assert "given/util.py" in opened.files
    assert "changed this draft meanwhile" in solution_drafts.questions_of(opened.draft).drafted.refusal


def test_in_a_browser_a_chosen_answer_and_an_edited_file_are_not_lost(campus, ines, browse):
    solution_drafts.start(campus.service, ines, [("warm.pl", b"warm(red).\n")], "", "")
    work(campus.service)
    page = browse(campus.ines)
    page.goto(f"{DRAFTS}warm/questions")
    page.get_by_label("Do students write it").select_option("n")
    grade_queued(campus.service)
    expect(page.get_by_text("Grading mutants")).to_have_count(0)
    expect(page.get_by_label("Do students write it")).to_have_value("n")

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Edit the solution").click()
    page.locator(".code-box").click()
    page.keyboard.type("% mine")
    page.wait_for_function("() => !document.querySelector('code-editor').isUnsaved")
    page.reload()
    expect(page.locator(".drafts")).to_contain_text("This is your draft")
    page.get_by_role("button", name="Save and verify").click()
    expect(page.get_by_text("A worker is verifying").first).to_be_visible()
    assert drafts.open_draft(campus.service, campus.course, "warm").files["solution/warm.pl"] == b"warm(red).\n% mine"


def test_the_api_drafts_and_says_why_it_cannot(campus, site):
    client, address = site.client(), "/api/v1/courses/logic/drafts"
    client.environ_base["HTTP_AUTHORIZATION"] = (
        f"Bearer {api_tokens.create_token(campus.service, campus.ines.login, 'x')}"
    )

    def send(*files):
        return client.post(address, data={"file": [(io.BytesIO(data), name) for name, data in files]})

    assert "neither Prolog" in send(("a.docx", b"a")).json["error"]["message"]
    assert "Send one solution" in send(("a.pl", SOLUTION), ("b.pl", SOLUTION)).json["error"]["message"]
    assert send(("double.pl", SOLUTION)).json["status"] == "drafting"
    work(campus.service)
    first = client.get(f"{address}/double").json["questions"][0]
    assert (first["answer"], first["choices"]) == ("y", ["y", "n"])

    assert client.post(f"{address}/double/answers", json={"answers": {first["id"]: "maybe"}}).status_code == 400
    assert client.post(f"{address}/double/answers", json={"answers": {first["id"]: "n"}}).status_code == 202
    work(campus.service)
    draft = client.get(f"{address}/double").json
    assert "no predicate to grade" in draft["refusal"] and draft["questions"][0]["answer"] == "n"
    assert "assignment.yaml" in [each["name"] for each in client.get(f"{address}/double/files").json["files"]]
