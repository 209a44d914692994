"""Follows the manual: saves the files that it shows, runs its commands, and compares what they print."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.conftest import ROOT
from tests.fixtures.homework import DEEP, RIGHT, lay_out
from tests.fixtures.server import Server
from tests.manual.pages import blocks

DOCS = ROOT / "docs"


def follow(page, folder, environment=os.environ):
    """A block marked `title=PATH` is that file. In what a command prints, a line `…` stands for any lines."""
    environment = {**environment, "PATH": f"{Path(sys.executable).parent}:{environment['PATH']}"}
    for block in blocks(page, "console", "prolog", "yaml"):
        if title := re.search(r"title=(\S+)", block.info):
            lay_out(folder, {title[1]: block.content.encode()})
        for step in re.split(r"^\$ ", block.content, flags=re.MULTILINE)[1:] if block.info == "console" else ():
            command, _, expected = step.partition("\n")
            done = subprocess.run(
                command,
                shell=True,
                cwd=folder,
                env=environment,
                text=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            assert done.returncode in (0, 1), done.stdout
            matches = doctest.OutputChecker().check_output
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            assert matches(expected.replace("…", "..."), done.stdout, flags), f"$ {command}\n{done.stdout}"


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
