"""The Prolog starters, in plain swipl: their tests pass on the solution, and not on the starter itself."""

import shutil
import subprocess

import pytest

from tests.conftest import PROLOG_STARTERS


def run_tests(starter):
    (tests,) = starter.glob("*.plt")
    command = ["swipl", "-f", "none", "-g", "run_tests", "-t", "halt", tests.name]
    return subprocess.run(command, cwd=starter, capture_output=True, text=True, stdin=subprocess.DEVNULL, check=False)


def test_all_sixteen_have_tests():
    assert len(PROLOG_STARTERS) == 16


@pytest.mark.parametrize("folder", PROLOG_STARTERS, ids=lambda folder: folder.name)
def test_the_starters_tests_tell_the_solution_from_the_starter(folder, tmp_path):
    for public in ("starter", "given"):
        if (folder / public).is_dir():
            shutil.copytree(folder / public, tmp_path / public)
    untouched = run_tests(tmp_path / "starter")
    assert untouched.returncode != 0
    assert "Syntax error" not in untouched.stderr

    shutil.copytree(folder / "solution", tmp_path / "starter", dirs_exist_ok=True)
    solved = run_tests(tmp_path / "starter")
    assert solved.returncode == 0, solved.stderr
    assert "Warning" not in solved.stderr
