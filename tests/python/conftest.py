import subprocess
import sys
import textwrap

import pytest

from tests.conftest import as_files


@pytest.fixture(scope="session")
def one_problem(build):
    """`one_problem("check: csp, ...")` is an assignment whose students hand in `work.py`."""

    def one_problem(keys, solution="", files=None, more=""):
        yaml = f"format: 1\ntitle: T\nlanguage: python\nsubmit: [work.py]\nproblems:\n  it: {{{keys}}}\n{more}"
        return build(yaml, {"solution/work.py": textwrap.dedent(solution) or "pass", **(files or {})})

    return one_problem


@pytest.fixture
def reproduce(tmp_path):
    """What a finding's lines print beside these files. Only for programs that the tests themselves contain."""

    def reproduce(finding, files):
        for name, data in as_files(files if isinstance(files, dict) else {"work.py": files}).items():
            (tmp_path / name).write_bytes(data)
        [lines] = [exhibit.text for exhibit in finding.exhibits if exhibit.language == "python"]
        done = subprocess.run(
            [sys.executable, "-SBc", lines], cwd=tmp_path, capture_output=True, text=True, timeout=300
        )
        return (done.stdout + done.stderr).strip()

    return reproduce
