"""The autograder zip, unpacked and run as Gradescope does."""

import errno
import json
import os
import shutil
import socket
import subprocess
import sysconfig
import tempfile
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pyseccomp
import pytest
from packaging.requirements import Requirement

from grader.sandbox.seccomp import CLONE_NEWUSER
from grader.spec.samples import samples_of
from tests.conftest import FOLDERS, ROOT
from tests.fixtures.homework import DEEP, FILES, RIGHT, lay_out

FULL, WEAKER = "the full sandbox", "a user of its own"
AS_ROOT = pytest.mark.skipif(os.geteuid() != 0, reason="Gradescope runs an autograder as root")


def forbid_user_namespaces():
    """As Docker's default seccomp profile does."""
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for call in ("clone", "unshare"):
        rules.add_rule(pyseccomp.ERRNO(errno.EPERM), call, pyseccomp.Arg(0, pyseccomp.MASKED_EQ, *[CLONE_NEWUSER] * 2))
    rules.load()


def link_with_dependencies(line, packages):
    """What pip would install, from what is installed here. Nothing else can be imported."""
    wanted = Requirement(line)
    if wanted.marker and not wanted.marker.evaluate({"extra": ""}):
        return
    distribution = metadata.distribution(wanted.name)
    for top in {file.parts[0] for file in distribution.files} - {"..", "__pycache__"}:
        if not (packages / top).exists():
            (packages / top).symlink_to(distribution.locate_file(top))
    for dependency in distribution.requires or ():
        link_with_dependencies(dependency, packages)


class Container:
    def __init__(self, root, archive, isolation):
        self.root, self.isolation, source = root, isolation, root / "source"
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(source)
        Path(shutil.copy(source / "run_autograder", root)).chmod(0o755)
        root.chmod(0o755)

        # setup.sh, without its downloads.
        venv.create(source / "venv", symlinks=True)
        packages = Path(sysconfig.get_path("purelib", "venv", {"base": source / "venv"}))
        for line in (source / "requirements.txt").read_text().splitlines():
            link_with_dependencies(line, packages)
        self.setup = self._run(["bash", "-c", (source / "setup.sh").read_text().splitlines()[-1]], source)

    def grade(self, files):
        for folder in ("submission", "results"):
            shutil.rmtree(self.root / folder, ignore_errors=True)
            (self.root / folder).mkdir()
        lay_out(self.root / "submission", files)
        done = self._run(["./run_autograder"], self.root)
        assert (done.returncode, f"Isolation: {self.isolation}" in done.stdout) == (0, True), done.stdout
        return json.loads((self.root / "results/results.json").read_text())

    def _run(self, command, folder):
        confine = forbid_user_namespaces if self.isolation == WEAKER else None
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return subprocess.run(command, cwd=folder, preexec_fn=confine, **options)


@pytest.fixture(scope="module")
def export(grader):
    """Not under pytest's own folder, which would keep other users out whatever we do."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)

        def export(assignment, isolation):
            root = Path(tempfile.mkdtemp(dir=name))
            folder = assignment if isinstance(assignment, Path) else lay_out(root / "assignment", assignment)
            assert grader("export", "gradescope", folder, "-o", root / "autograder.zip").exit_code == 0
            return Container(root, root / "autograder.zip", isolation)

        yield export


@pytest.fixture(scope="module", params=[FULL, pytest.param(WEAKER, marks=AS_ROOT)])
def paths(request, export):
    container = export(FILES, request.param)
    assert container.setup.returncode == 0, container.setup.stdout
    return container


def test_results_have_scores_explanations_and_hidden_problems(paths):
    results = paths.grade({"Paths (1).py": DEEP})
    legal, shortest = results["tests"]
    assert (results["score"], results["output_format"]) == (0.5, "text")
    assert (legal["score"], legal["status"], legal["visibility"]) == (0.5, "passed", "visible")
    assert (shortest["score"], shortest["max_score"], shortest["visibility"]) == (0, 2, "after_published")
    assert "[not_optimal]" in shortest["output"]


def test_a_submission_reaches_neither_the_solution_the_plan_the_results_nor_a_listener(paths):
    (plan,) = (paths.root / "source/plans").iterdir()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        tries = [
            f"open({str(paths.root / 'source/assignment/solution/paths.py')!r})",
            f"open({str(plan)!r})",
            f"open({str(paths.root / 'results/results.json')!r}, 'w')",
            f"__import__('socket').create_connection({listener.getsockname()})",
        ]
        results = paths.grade({"paths.py": "\n".join([*tries, RIGHT])})
    assert results["score"] == 2.5
    assert results["output"].count("PermissionError") + results["output"].count("FileNotFoundError") == len(tries)


def test_what_cannot_be_graded_gets_the_cause(paths):
    results = paths.grade({"paths.py": b"%PDF-1.4 ..."})
    assert (results["score"], results["tests"]) == (0, [])
    assert "is a PDF" in results["output"]


def test_a_wrong_solution_stops_the_build(export):
    setup = export(FILES | {"solution/paths.py": DEEP}, FULL).setup
    assert (setup.returncode, "[not_optimal]" in setup.stdout) == (1, True)


def test_the_zip_has_its_scripts_at_the_top_and_no_samples(homework, grader):
    lay_out(homework, {"paths/samples/deep.py": DEEP})
    assert "for 2.5 points" in grader("export", "gradescope", "paths").stdout
    with zipfile.ZipFile("paths-gradescope.zip") as packed:
        assert all(packed.getinfo(name).external_attr >> 16 & 0o100 for name in ("setup.sh", "run_autograder"))
        assert not any("samples/" in name for name in packed.namelist())


IN_EVERY_RUN = ROOT / "assignments/hanoi"


@AS_ROOT
@pytest.mark.parametrize(
    "folder",
    [
        pytest.param(each, marks=() if each == IN_EVERY_RUN else pytest.mark.exhaustive, id=each.name)
        for each in FOLDERS
    ],
)
def test_every_sample_scores_as_with_grader_check(export, build, grader, folder):
    samples = samples_of(build(folder).assignment)
    checked = grader("check", folder, *(folder / sample.name for sample in samples), "--json", "--jobs", 1)
    container = export(folder, WEAKER)
    assert container.setup.returncode == 0, container.setup.stdout
    for sample, line in zip(samples, checked.stdout.splitlines(), strict=True):
        report, results = json.loads(line), container.grade(sample.files)
        scores = {test["name"]: test["score"] for test in results["tests"]}
        assert scores == {problem["id"]: problem["score"] for problem in report["problems"]}, sample.name
        assert results["score"] == report["score"]
