"""The wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from grader import spec
from tests.conftest import ROOT

PLACES = {
    "grader": "grader",
    "worker": "grader/worker",
    "migrations": "grader/migrations",
    "assignments": "grader/assignments",
    "docs/reference": "grader/reference",
}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for folder in PLACES:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", "NOTICE"):
        shutil.copy(ROOT / file, source)
    subprocess.run([sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as built:
        yield built


def test_it_holds_every_file_under_one_name(wheel):
    expected = {
        f"{place}/{path.relative_to(ROOT / folder)}"
        for folder, place in PLACES.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == expected


def test_it_grades_a_shipped_assignment(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    hanoi = tmp_path / "site/grader/assignments/hanoi"
    script = f"import grader; print(grader.__file__, grader.Grader('{hanoi}').check('{hanoi}/solution').has_findings)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True)
    assert said.split() == [str(tmp_path / "site/grader/__init__.py"), "False"]


def test_it_has_the_catalogue(wheel, tmp_path):
    wheel.extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(
        [sys.executable, "-m", "grader", "catalogue", "copy", "hanoi"], cwd=tmp_path, env=environment, check=True
    )
    assert spec.read_folder(tmp_path / "hanoi") == spec.read_folder(ROOT / "assignments/hanoi")


def test_the_pins_name_no_registry():
    assert not any(word in (ROOT / "constraints.txt").read_text() for word in ("://", "--index", "--find-links"))
