"""What a Prolog statement shows the toplevel saying, the solution does say."""

import re
import shutil
import subprocess

import pytest

from tests.conftest import PROLOG_STARTERS

EXAMPLE = re.compile(r"^\?- (.+)\.\n((?:(?:[A-Z]\w* = .*|true|false)(?: ;|\.)\n)+)", re.MULTILINE)
"""A query with its answers. An example that prints or raises does not match."""


def agrees(query, said):
    """A goal that holds if each of the answers in `said` is one of the query's."""
    if said == "false":
        return f"\\+ ({query})"
    return f"forall(({said}), once(({query})))"


@pytest.mark.parametrize(
    "folder", [each for each in PROLOG_STARTERS if each.name != "unification"], ids=lambda f: f.name
)
def test_the_examples_hold(folder, tmp_path):
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
    shutil.copytree(folder / "solution", tmp_path / "starter", dirs_exist_ok=True)
    _, _, problems = (folder / "README.md").read_text(encoding="utf-8").partition("\n## ")
    examples = [(query, said.removesuffix(".\n")) for query, said in EXAMPLE.findall(problems)]
    assert examples

    (tests,) = (tmp_path / "starter").glob("*.plt")
    goals = [word for example in examples for word in ("-g", agrees(*example))]
    command = ["swipl", "-f", "none", *goals, "-t", "halt", tests.name]
    done = subprocess.run(command, cwd=tests.parent, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 0, done.stderr
