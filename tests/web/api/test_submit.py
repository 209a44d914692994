import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from sqlalchemy import select
from structlog.testing import capture_logs

from grader.cli import main
from grader.course.policy import Policy
from grader.service.accounts import api_tokens
from grader.service.gradebook.policies import set_policy
from grader.storage.tables.submissions import Submission
from tests.fixtures.campus import RIGHT, WRONG, grade_queued
from tests.fixtures.server import eventually, free_port


@pytest.fixture
def submit(site, campus, tmp_path):
    """`grader submit` as Ada, of a folder that also holds a private file, while a worker grades."""
    (tmp_path / "diary.txt").write_text("Not for the course")
    token = api_tokens.create_token(campus.service, campus.ada.login)

    def run(source, *options, assignment="tiny"):
        (tmp_path / "Tiny.PL").write_bytes(source)
        arguments = ["submit", "logic", assignment, str(tmp_path), *options]
        with ThreadPoolExecutor() as pool:
            call = pool.submit(CliRunner().invoke, main, arguments, env={"GRADER_URL": url, "GRADER_TOKEN": token})
            eventually(lambda: grade_queued(campus.service) or call.done())
        return call.result()

    with site.listening() as url, capture_logs():  # or the site would log into the command's output
        yield run


def stored(campus):
    with campus.service.read() as session:
        return [list(files) for files in session.scalars(select(Submission.files))]


def test_it_waits_prints_the_report_and_exits_as_check_does(submit, campus):
    wrong = submit(WRONG)
    assert (wrong.exit_code, "?- warm(" in wrong.stdout, "cool(" in wrong.stdout) == (1, True, False)
    assert "/submissions/1" in wrong.stderr
    right = submit(RIGHT, "--json")
    assert (right.exit_code, json.loads(right.stdout)["score"]) == (0, 1)
    assert stored(campus) == [["tiny.pl"], ["tiny.pl"]]


def test_an_upload_that_costs_something_needs_a_yes(submit, campus):
    set_policy(campus.service, campus.assignment, Policy(due=campus.service.now(), late_penalty=10))
    campus.service.now.advance(hours=1)
    asked = submit(RIGHT)
    assert (asked.exit_code, "10%" in asked.stderr, "--yes" in asked.stderr, stored(campus)) == (2, True, True, [])
    agreed = submit(RIGHT, "--yes", "--no-wait")
    assert (agreed.exit_code, agreed.stdout, len(stored(campus))) == (0, "", 1)


def test_what_goes_wrong_is_named(submit, campus):
    for result, status, cause in [
        (submit(RIGHT, "--token", "sf_revoked"), 2, "does not accept this token"),
        (submit(RIGHT, assignment="huge"), 2, "no assignment huge"),
        (submit(RIGHT, "--url", "grader.example"), 2, "starts with https://"),
        (submit(RIGHT, "--url", f"http://127.0.0.1:{free_port()}"), 3, "does not answer"),
    ]:
        assert (result.exit_code, cause in result.stderr) == (status, True), result.stderr
    assert stored(campus) == []
