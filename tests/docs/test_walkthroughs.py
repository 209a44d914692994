"""Follows the manual: saves the files that it shows, runs its commands, and compares what they print."""

import doctest

import pytest

from tests.conftest import ROOT
from tests.fixtures.docs import DOCS, blocks, follow
from tests.fixtures.homework import DEEP, RIGHT, lay_out
from tests.fixtures.server import Server


def test_the_readme(tmp_path):
    follow(ROOT / "README.md", tmp_path)


def test_other_platforms(homework):
    repositories = {"ann/paths.py": RIGHT, "ann/.git/HEAD": "", "ann/README.md": "", "bob/paths.py": DEEP}
    lay_out(homework / "paths-submissions", repositories)
    follow(DOCS / "platforms.md", homework)
    assert len((homework / "scores.jsonl").read_text().splitlines()) == 2


def test_the_python_api(homework):
    (block,) = blocks(DOCS / "reference/python-api.md", "pycon")
    example = doctest.DocTestParser().get_doctest(block.content, {}, "python-api.md", None, 0)
    assert doctest.DocTestRunner().run(example) == (0, 6)


def test_a_solution_file_becomes_a_graded_upload_with_under_ten_lines_of_yaml(tmp_path):
    with Server(tmp_path / "data") as server:
        follow(DOCS / "instructor.md", tmp_path, server.environment | {"GRADER_URL": server.url})
    assert len((tmp_path / "bigger/assignment.yaml").read_text().splitlines()) < 10


def test_the_tour_of_the_prolog_checks(tmp_path):
    follow(DOCS / "prolog-checks.md", tmp_path)


@pytest.mark.exhaustive
@pytest.mark.parametrize("page", ["handouts.md", "second-look.md", "faulty-lines.md"])
def test_the_slower_pages(page, tmp_path):
    follow(DOCS / page, tmp_path)
