import textwrap
from pathlib import Path

import pytest

HEADER = """\
format: 1
title: Inline
language: prolog
submit: [work.pl]
defaults: {check: relation, size: 4}
"""


@pytest.fixture(scope="session")
def relations(build):
    return build(Path("tests/cases/relations"))


@pytest.fixture(scope="session")
def puzzles(build):
    return build(Path("tests/cases/puzzles"))


@pytest.fixture(scope="session")
def assignment(build):
    """`assignment(more_yaml, solution, {path: text})`, with the keys that are always the same left out."""

    def assignment(yaml, solution, files=None):
        return build(HEADER + textwrap.dedent(yaml), {"solution/work.pl": solution, **(files or {})})

    return assignment
