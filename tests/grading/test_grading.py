"""Plans, scores and batches."""

import json
import os
import signal

import pytest

from grader import grading
from grader.checks.base import Verdict
from grader.grading import cache
from grader.grading.parallel import in_order
from grader.model.errors import GraderFault
from grader.model.report import Finding
from tests.fixtures.homework import DEEP, FILES, RIGHT, YAML


@pytest.fixture
def paths(build):
    return build(YAML, FILES)


def test_a_report_has_the_contracts_shape(paths):
    report = json.loads(paths.grade(DEEP).as_json())
    legal, shortest = report["problems"]
    assert (report["format"], report["score"], report["max_score"], report["notes"]) == (1, 0.5, 2.5, [])
    assert (legal["id"], legal["score"], legal["findings"], legal["hidden"]) == ("legal", 0.5, [], False)
    assert (shortest["score"], shortest["max_score"], shortest["hidden"]) == (0, 2, True)
    assert shortest["findings"][0]["kind"] == "not_optimal"
    assert None not in shortest["findings"][0].values()


def test_a_stored_plan_grades_as_a_new_one(paths, runner):
    new = grading.compile_plan(paths.assignment, runner)
    stored = grading.Plan.from_bytes(new.to_bytes())
    files = {"paths.py": DEEP.encode()}
    assert grading.grade(stored, files, runner, "a") == grading.grade(new, files, runner, "a")


def test_the_key_changes_with_what_a_report_depends_on_and_nothing_else(paths, build, runner, monkeypatch):
    key = paths.plan.key
    assert build(YAML, FILES | {"README.md": "Hello", "samples/a.py": DEEP, "mutants.yaml": ""}).plan.key == key
    assert build(YAML, FILES | {"solution/paths.py": f"{RIGHT}\n"}).plan.key != key
    monkeypatch.setattr(runner, "version", lambda language: "another")
    assert grading.plan_key(paths.assignment, runner) != key


def test_a_plan_is_compiled_once_and_again_if_its_file_is_damaged(paths, runner, tmp_path, monkeypatch):
    compiled = []
    monkeypatch.setattr(cache, "compile_plan", lambda *_: compiled.append(1) or paths.plan)
    for _ in range(2):
        grading.cached_plan(paths.assignment, runner, tmp_path)
    assert len(compiled) == 1
    (file,) = tmp_path.iterdir()
    assert file.stat().st_mode & 0o077 == 0
    file.write_bytes(file.read_bytes()[:1000])
    assert grading.cached_plan(paths.assignment, runner, tmp_path).key == paths.plan.key
    assert len(compiled) == 2


def test_a_cache_that_cannot_be_written_costs_only_time(paths, runner, tmp_path):
    (tmp_path / "file").touch()
    assert grading.cached_plan(paths.assignment, runner, tmp_path / "file/plans").key == paths.plan.key


@pytest.mark.parametrize(
    "verdict",
    [Verdict(1, 1, (Finding(kind="error", message=""),)), Verdict(0.5, 1), Verdict(float("nan"), 1), Verdict(2, 1)],
)
def test_points_that_disagree_with_the_findings_are_our_fault_and_no_score(paths, monkeypatch, verdict):
    monkeypatch.setattr(type(paths.assignment.problems["legal"]), "grade", lambda *_: verdict)
    with pytest.raises(GraderFault, match="of its points"):
        paths.grade(RIGHT)


def test_what_is_marked_by_hand_stays_out_of_the_score(build):
    report = build("", FILES | {"assignment.yaml": YAML + "  proof: {check: manual, task: Prove it.}\n"}).grade(RIGHT)
    assert (report.score, report.max_score, len(report.problems)) == (2.5, 2.5, 2)
    assert [note.kind for note in report.notes] == ["marked_by_hand"]


def test_a_bug_on_one_submission_does_not_stop_the_others(paths, runner):
    batch = [grading.Submission("broken", None), grading.Submission("right", {"paths.py": RIGHT.encode()}, ["legal"])]
    (_, fault), (_, report) = grading.grade_all(paths.plan, batch, runner)
    assert isinstance(fault, GraderFault)
    assert report.score == 0.5


def test_jobs_run_at_once_and_their_results_come_in_order():
    reading, writing = os.pipe()

    def work(number):  # the first cannot end until the last has run
        if number == 0:
            os.read(reading, 1)
        if number == 9:
            os.write(writing, b"x")
        return os.getpid()

    results = list(in_order(work, range(10), 2))
    assert [number for number, _ in results] == list(range(10))
    assert len({pid for _, pid in results} - {os.getpid()}) == 2


def test_a_job_that_is_killed_is_our_fault():
    with pytest.raises(GraderFault, match="was killed"):
        list(in_order(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(2), 2))
