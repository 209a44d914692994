"""`grader check`."""

import json
import os
import pty
import signal
import subprocess
import sys
import zipfile
from contextlib import suppress
from xml.etree import ElementTree

import psutil

from grader.export.gradescope.results import results
from grader.model.report import Report
from grader.render import text
from tests.fixtures.homework import BIGGER, DEEP, RIGHT, YAML, lay_out
from tests.fixtures.server import eventually

GRADER = [sys.executable, "-m", "grader"]


def reports(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_right_work_exits_with_0(homework, grader):
    result = grader("check", "paths", "right.py")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.startswith("right.py: 2.5 of 2.5\n\n✓ legal ")


def test_findings_exit_with_1_and_are_readable(homework, grader):
    result = grader("check", "paths/assignment.yaml", "deep.py")
    assert result.exit_code == 1
    for expected in ("deep.py: 0.5 of 2.5", "✗ shortest", "[not_optimal]", "expected ", "got "):
        assert expected in result.stdout


def test_json_is_one_report_a_line_for_files_folders_and_zips_as_they_were_named(homework, grader):
    lay_out(homework / "ann", {"paths.py": RIGHT})
    with zipfile.ZipFile("bob.zip", "w") as archive:
        archive.writestr("work/paths.py", DEEP)
    result = grader("check", "paths", "bob.zip", "./right.py", "ann/", "--json", "--jobs", 2)
    scores = [(report["submission"], report["score"]) for report in reports(result)]
    assert (result.exit_code, scores) == (1, [("bob.zip", 0.5), ("./right.py", 2.5), ("ann/", 2.5)])


def test_a_bad_file_exits_with_2_and_the_others_are_graded(homework, grader):
    lay_out(homework, {"empty.py": "", "broken.zip": b"PK\x03\x04 cut short"})
    result = grader("check", "paths", "missing.py", "empty.py", "broken.zip", "right.py", "--json", "-j", 1)
    assert (result.exit_code, [report["submission"] for report in reports(result)]) == (2, ["right.py"])
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == ["missing.py", "empty.py", "broken.zip"]


def test_a_bad_assignment_or_call_exits_with_2(homework, grader):
    assert grader("check", "paths").exit_code == 2
    assert grader("check", "nowhere", "right.py").exit_code == 2
    lay_out(homework, {"paths/assignment.yaml": YAML.replace("title", "titel")})
    result = grader("check", "paths", "right.py")
    assert (result.exit_code, result.stdout) == (2, "")
    assert result.stderr == "paths/assignment.yaml:2: unknown key `titel`; did you mean `title`?\n"


def test_without_a_sandbox_it_exits_with_3_and_gives_no_score(homework, grader):
    result = grader("check", "paths", "right.py", "--json", env={"PATH": str(homework)})
    assert (result.exit_code, result.stdout) == (3, "")
    assert "apt-get install bubblewrap" in result.stderr


def test_a_students_text_cannot_steer_the_terminal(homework, grader):
    lay_out(homework, {"\x1b[2J.py": "def route(problem):\n    raise Exception('\x1b[2J [bold]')\n"})
    shown = grader("check", "paths", "\x1b[2J.py").stdout
    assert "\x1b" not in shown
    assert "[bold]" in shown


def test_junit_has_a_suite_for_each_submission_and_a_case_for_each_problem(homework, grader):
    lay_out(homework, {"odd.py": "def route(problem):\n    raise Exception(']]> <b> \\0 \\uffff \\ud800')\n"})
    grader("check", "paths", "deep.py", "odd.py", "missing.py", "--junit", "out/junit.xml", "-j", 1)
    root = ElementTree.parse("out/junit.xml").getroot()
    assert root.attrib == {"tests": "5", "failures": "3", "errors": "1"}
    legal, shortest = root.findall("testsuite[@name='deep.py']/testcase")
    assert (legal.get("name"), list(legal)) == ("legal", [])
    assert shortest.find("failure").get("type") == "not_optimal"
    assert "]]> <b>" in root.find("testsuite[@name='odd.py']/testcase/failure").text


def test_html_is_one_file_for_each_submission_that_needs_no_other(homework, grader):
    lay_out(homework, {"a/b.py": f"# <script>\n{DEEP}", "a_b.py": RIGHT})
    assert grader("check", "paths", "a/b.py", "a_b.py", "--html", "pages", "-j", 1).exit_code == 1
    assert {page.name for page in (homework / "pages").iterdir()} == {"a_b.py.html", "a_b.py~2.html"}
    page = (homework / "pages/a_b.py.html").read_text()
    assert all(part in page for part in ("<style>", "<svg", 'id="about-not_optimal"', "&lt;script&gt;"))
    assert not any(part in page for part in ("<script", "<link", " src=", 'href="/', 'href="http'))


def test_an_output_that_cannot_be_written_is_refused_before_grading(homework, grader):
    result = grader("check", "paths", "right.py", "--junit", "right.py/junit.xml")
    assert (result.exit_code, result.stdout) == (2, "")


def test_one_problem_can_be_graded_alone(homework, grader):
    result = grader("check", "paths", "deep.py", "--problem", "legal", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["max_score"], [each["id"] for each in report["problems"]]) == (0, 0.5, ["legal"])
    slip = grader("check", "paths", "deep.py", "--problem", "legel")
    assert (slip.exit_code, slip.stderr) == (2, "There is no problem `legel`; did you mean `legal`?\n")


def test_a_problem_that_is_not_begun_takes_one_line(build):
    built = build(*BIGGER)
    assert text.plain(built.grade("other."), {}).splitlines()[2:] == [
        "✗ bigger  0 of 1      `bigger/3` is not defined.  [not_defined]"
    ]


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_reports(homework):
    ours, theirs = pty.openpty()
    command = [*GRADER, "check", "paths", "right.py", "right.py", "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=os.environ | {"TERM": "xterm"}
    ) as process:
        os.close(theirs)
        drawn = b""
        with suppress(OSError):  # how a terminal says that it has been closed
            while more := os.read(ours, 4096):
                drawn += more
        os.close(ours)
        assert [json.loads(line)["score"] for line in process.stdout] == [2.5, 2.5]
    assert b"Grading" in drawn
    assert b"2/2" in drawn


def test_ctrl_c_ends_every_job_and_sandbox_without_a_traceback(homework):
    lay_out(homework, {"slow.py": "import time\ndef route(problem): time.sleep(60)"})
    command = [*GRADER, "check", "paths", *["slow.py"] * 4, "--jobs", "2"]
    command = ["env", "--default-signal=INT", *command]  # a shell's background job inherits it as ignored
    with psutil.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        eventually(lambda: len(process.children(recursive=True)) >= 8)
        started = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")
    eventually(lambda: all(map(has_ended, started)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def imported_by(*arguments):
    done = subprocess.run(
        [sys.executable, "-v", "-m", "grader", *arguments], capture_output=True, text=True, check=True
    )
    return {line.split("'")[1] for line in done.stderr.splitlines() if line.startswith("import '")}


def test_help_imports_no_library_but_click_and_check_nothing_of_the_service(homework):
    assert not imported_by("--help") & {"pydantic", "rich", "sqlalchemy", "requests", "grader.spec", "grader.service"}
    checking = imported_by("check", "paths", "right.py", "--json")
    assert "grader.grading" in checking
    assert not checking & {"flask", "sqlalchemy", "celery", "jinja2", "rich", "grader.service"}


def test_a_bonus_problem_adds_to_the_score_and_failing_it_fails_nothing(homework, grader):
    lay_out(homework, {"paths/assignment.yaml": YAML.replace("hidden: true", "bonus: true")})
    result = grader("check", "paths", "right.py", "deep.py", "--json", "-j", 1, "--junit", "out.xml")
    right, deep = reports(result)
    assert (result.exit_code, right["score"], deep["score"], right["max_score"]) == (0, 2.5, 0.5, 0.5)
    assert [problem.get("bonus") for problem in right["problems"]] == [None, True]
    suites = ElementTree.parse("out.xml").getroot()
    assert (suites.get("failures"), len(suites.findall(".//skipped"))) == ("0", 1)

    for_gradescope = results(Report.model_validate(right), {})
    assert [(test["score"], test["max_score"]) for test in for_gradescope["tests"]] == [(0.5, 0.5), (2, 0)]
    assert "for 0.5 points" in grader("export", "gradescope", "paths").stdout


def test_an_assignment_of_nothing_but_bonus_problems_is_refused(homework, grader):
    lay_out(homework, {"paths/assignment.yaml": YAML.replace("check:", "bonus: true, check:")})
    result = grader("check", "paths", "right.py")
    assert result.exit_code == 2 and "every problem is a `bonus`" in result.stderr
