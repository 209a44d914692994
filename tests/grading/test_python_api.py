from concurrent.futures import ThreadPoolExecutor

import pytest

import grader
from tests.fixtures.homework import DEEP, RIGHT


def test_it_grades_paths_and_files_in_memory_from_several_threads(homework):
    paths = grader.Grader("paths")
    with ThreadPoolExecutor(2) as pool:
        right, deep = pool.map(paths.check, ["right.py", homework / "deep.py"])
    assert (right.submission, right.score, right.has_findings) == ("right.py", 2.5, False)
    assert paths.check_files({"Paths (1).py": DEEP.encode()}).problems == deep.problems


def test_it_raises_only_what_it_exports(homework, monkeypatch):
    with pytest.raises(grader.BadInput, match="is empty"):
        grader.Grader("paths").check_files({"paths.py": b""})
    monkeypatch.setenv("GRADER_PYTHON", str(homework / "no-python"))
    with pytest.raises(grader.GraderFault, match="not installed"):
        grader.Grader("paths").check_files({"paths.py": RIGHT.encode()})
    (homework / "paths/assignment.yaml").write_text("format: 1\nformat: 1\n")
    with pytest.raises(grader.BadAssignment) as refusal:
        grader.Grader("paths")
    assert [(each.file, each.line) for each in refusal.value.mistakes] == [("assignment.yaml", 2)]
