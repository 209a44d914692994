"""The six Python assignments, as a student meets them."""

import subprocess
import sys
from pathlib import Path

import pytest

from grader.grading import Plan
from grader.service.assignments import versions
from tests.fixtures.campus import grade_queued
from tests.fixtures.site import assert_accessible

SCRIPTS = {
    "game-search": ("games.py", "alpha_beta should be (3, 'a'), and is (3, 'a')"),
    "graph-search": ("try_it.py", "a_star: ['bridge', 'park', 'campus'], cost 6"),
    "monty-hall": ("monty.py", "switching wins 0.6"),
    "queens-csp": ("constraints.py", "{0: [1], 1: [3], 2: [0, 2], 3: [0, 2, 3]}"),
    "queens-heuristics": ("heuristics.py", "vertex_cover 1"),
    "queens-swaps": ("queens.py", "(0, 3) [2, 0, 3, 1] True 0"),
}
"""What each statement says to run, and something that it prints once the work is done."""


def handed_out(built):
    material = built.assignment.material
    return {**material.folder("starter"), **material.folder("given")}


@pytest.mark.parametrize("name", SCRIPTS)
def test_the_starter_earns_nothing_and_its_script_runs_when_it_is_filled_in(build, tmp_path, name):
    built = build(Path("assignments", name))
    files, [submitted] = handed_out(built), built.assignment.submit
    report = built.grade(files[submitted])
    assert (report.score, report.notes) == (0, ())
    assert {finding.kind for problem in report.problems for finding in problem.findings} == {"not_defined"}

    start, guard, script = files[submitted].partition(b'if __name__ == "__main__":')
    files[submitted] = start + built.assignment.material.solution[submitted] + guard + script
    for path, data in files.items():
        (tmp_path / path).write_bytes(data)
    script, said = SCRIPTS[name]
    assert said in subprocess.check_output([sys.executable, "-S", script], cwd=tmp_path, text=True)


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_stored_plan_has_the_same_cases(build, name):
    plan = build(Path("assignments", name)).plan
    for id_, stored in Plan.from_bytes(plan.to_bytes()).problems.items():
        assert stored.model_dump() == plan.problems[id_].model_dump()


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", SCRIPTS)
def test_the_lines_of_every_samples_findings_run_with_the_starter_files(build, reproduce, name):
    built = build(Path("assignments", name))
    shown = 0
    for report in built.verify().samples:
        files = {**handed_out(built), built.assignment.submit[0]: built.assignment.files[report.submission]}
        explained = [p for p in report.problems if all(note.kind != "through_another_problem" for note in p.notes)]
        for finding in (finding for problem in explained for finding in problem.findings):
            if finding.kind not in ("no_termination", "failed_test", "not_defined"):
                printed, shown = reproduce(finding, files), shown + 1
                assert printed
                assert ("Traceback" in printed) == (finding.kind == "error"), printed
    assert shown


@pytest.mark.exhaustive
def test_a_student_uploads_an_inadmissible_heuristic_and_sees_the_board_that_refutes_it(build, campus, browse):
    from playwright.sync_api import expect

    files = build(Path("assignments/queens-heuristics")).assignment.files
    versions.publish(campus.service, "logic", "queens", files)
    page = browse(campus.ada)
    page.goto("/courses/logic/assignments/queens/")
    upload = {"name": "heuristics.py", "mimeType": "text/plain", "buffer": files["samples/the_classroom_claim.py"]}
    page.set_input_files("[type=file]", upload)
    page.locator("form:has([type=file]) button").click()
    page.wait_for_url("**/submissions/*")
    grade_queued(campus.service)

    expect(page.locator("main")).to_contain_text("swap_estimate overestimates")
    expect(page.locator("main")).to_contain_text("swap_estimate((1, 0, 3, 2))")
    expect(page.get_by_role("img", name="A board with queens on rows [1, 0, 3, 2].")).to_be_visible()
    expect(page.locator("main")).to_contain_text("swap columns")
    assert_accessible(page)
