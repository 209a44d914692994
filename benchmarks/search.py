"""One more right submission to tests/cases/search, beside check50 with one trivial check.

`python -m benchmarks.search` prints the row and the memory. check50 must be on the PATH.
"""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.table import Row, on_cores, show

FOLDER = Path(__file__).parents[1] / "tests/cases/search"
ROUNDS, MORE = 5, 20
FEWEST_GRAPHS, MOST_MEGABYTES = 400, 150
TRIVIAL_CHECK = '''\
import check50


@check50.check()
def exists():
    """search.py exists"""
    check50.exists("search.py")
'''


def measure() -> list[Row]:
    """Each round times `grader check` on one file and on `MORE` more, and then check50. The medians count."""
    with tempfile.TemporaryDirectory() as folder, on_cores(1):
        files, baseline = _right_files(Path(folder)), _check50(Path(folder))
        _seconds_of_grading(files[:1])  # so that the plan is in the cache
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append((_seconds_of_grading(files) - _seconds_of_grading(files[:1])) / MORE)
            seconds, said = _timed(baseline, Path(folder, "student"))
            assert [result["passed"] for result in json.loads(said)["results"]] == [True], said
            theirs.append(seconds)
    work = "One more right submission to `tests/cases/search`"
    return [Row(work, statistics.median(ours), "check50 with one trivial check", statistics.median(theirs), 0.7, 0.3)]


def megabytes() -> float:
    """The most that `grader check` and its sandboxes were seen to hold together, with shared pages counted in each."""
    most = 0
    with tempfile.TemporaryDirectory() as folder:
        grader = psutil.Popen(_grading(_right_files(Path(folder))), stdout=subprocess.DEVNULL)
        while grader.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, sum(each.memory_info().rss for each in (grader, *grader.children(recursive=True))))
        assert grader.returncode == 0
    return most / 1e6


def _right_files(folder: Path) -> list[Path]:
    solution = (FOLDER / "solution/search.py").read_text()
    files = [folder / f"right{number}.py" for number in range(1 + MORE)]
    for file in files:
        file.write_text(f"{solution}\nNAME = {file.stem!r}\n")
    return files


def _check50(folder: Path) -> list[str]:
    """Lay out its check and a student's folder. Returns its command."""
    program = shutil.which("check50") or shutil.which("check50", path=str(Path(sys.executable).parent))
    if program is None:
        raise SystemExit("The baseline needs check50: pip install check50")
    shutil.copytree(FOLDER / "solution", folder / "student")
    (checks := folder / "checks").mkdir()
    (checks / ".cs50.yml").write_text("check50: true\n")
    (checks / "__init__.py").write_text(TRIVIAL_CHECK)
    return [program, "--dev", str(checks), "--output", "json"]  # --dev keeps it off the network


def _grading(files: Sequence[Path]) -> list[str]:
    options = ["--no-locate", "--json", "--jobs", "1"]
    return [sys.executable, "-m", "grader", "check", *options, str(FOLDER), *map(str, files)]


def _seconds_of_grading(files: Sequence[Path]) -> float:
    seconds, said = _timed(_grading(files), files[0].parent)
    reports = [json.loads(line) for line in said.splitlines()]
    assert len(reports) == len(files)
    assert all(problem["cases"] >= FEWEST_GRAPHS for report in reports for problem in report["problems"])
    return seconds


def _timed(command: Sequence[str], folder: Path) -> tuple[float, str]:
    started = time.perf_counter()
    said = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return time.perf_counter() - started, said


if __name__ == "__main__":
    show(measure())
    print(f"\nMemory: {megabytes():.0f} MB, of {MOST_MEGABYTES} MB allowed.")
