"""Submissions to tests/cases/relations, right and wrong, beside one plunit run.

`python -m benchmarks.relations` prints the rows and the memory.
"""

import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import psutil

from benchmarks.table import Row, on_cores, show
from grader.model.text import text_of

FOLDER = Path(__file__).parents[1] / "tests/cases/relations"
SOLUTION = (FOLDER / "solution/relations.pl").read_text()
ROUNDS, MORE = 3, 20
QUERIES, MOST_MEGABYTES = 5000, 150
PREDICATES = {"hanoi": "move", "flip": "flip|flip_"}
TYPED_TESTS = r"""
:- begin_tests(typed).
test(sibling, [nondet]) :- sibling(cal, dee).
test(ancestor, [nondet]) :- ancestor(ann, cal).
test(childless, [nondet]) :- childless(cal).
test(bigger, M == 2) :- bigger(1, 2, M).
test(below, [nondet]) :- below(1, 2).
test(last, [nondet, X == c]) :- last([a, b, c], X).
test(total, S == 6) :- total([1, 2, 3], S).
test(evens, E == [2, 4]) :- evens([1, 2, 3, 4], E).
test(triangle, S == 10) :- triangle(4, S).
test(flip, F == [b, a]) :- flip([a, b], F).
test(add, S == s(s(z))) :- add(s(z), s(z), S).
test(resistance, R =:= 3) :- resistance(series(resistor(1), resistor(2)), R).
test(hanoi, [nondet]) :- with_output_to(string(_), move(3, left, right, centre)).
:- end_tests(typed).
"""


def measure() -> Iterator[Row]:
    """Times come from one `grader check` each: from its first report to its last, so that its start is left out."""
    with tempfile.TemporaryDirectory() as name, on_cores(1):
        folder = Path(name)
        rights = [_saved(folder, f"right{number}", SOLUTION) for number in range(MORE)]
        wrongs = [_saved(folder, sample.stem, completed) for sample, completed in _wrong_samples()]
        lead = [_saved(folder, f"lead{number}", SOLUTION) for number in range(3)]
        right, wrong, plunit = [], [], []
        for _ in range(ROUNDS):
            seconds, reports = _graded(lead, rights)
            assert all(report["score"] == report["max_score"] for report in reports)
            queries = sum(problem["cases"] for problem in reports[0]["problems"])
            right.append(statistics.fmean(seconds))
            seconds, reports = _graded(lead, wrongs)
            assert all(report["score"] < report["max_score"] for report in reports)
            wrong.append(seconds)
            plunit += [_plunit(folder) for _ in range(5)]
    one, each = statistics.median(right), [statistics.median(times) for times in zip(*wrong, strict=True)]
    work = f"One more right submission to `tests/cases/relations`, per {QUERIES:,} of its {queries:,} queries"
    yield Row(
        work, one * QUERIES / queries, "one `swipl` run of 13 typed plunit tests", statistics.median(plunit), 3, 1.5
    )
    work = f"A class of its {len(wrongs)} wrong samples, explanations included"
    yield Row(work, sum(each), "as many right submissions", one * len(wrongs), 3, 2)
    yield Row(
        f"The slowest of them, `{wrongs[each.index(max(each))].stem}`", max(each), "one right submission", one, 15, 5
    )


def megabytes() -> float:
    """The most that `grader check` and its sandboxes were seen to hold together, with shared pages counted once."""
    most = 0
    with tempfile.TemporaryDirectory() as name:
        files = [_saved(Path(name), f"right{number}", SOLUTION) for number in range(MORE)]
        grader = psutil.Popen(_grading(files), stdout=subprocess.DEVNULL)
        while grader.poll() is None:
            with suppress(psutil.Error):
                most = max(
                    most, sum(each.memory_full_info().pss for each in (grader, *grader.children(recursive=True)))
                )
        assert grader.returncode == 0
    return most / 1e6


def _wrong_samples() -> Iterator[tuple[Path, str]]:
    """Each with the solution's clauses for the problems that it does not name."""
    clauses = re.split(r"(?<=\.)\n+(?=[a-z])", SOLUTION)
    for sample in sorted(FOLDER.glob("samples/*.pl")):
        source = text_of(sample.read_bytes())
        verdicts = dict(re.findall(r"expect: (\w+) (\w+)", source))
        if set(verdicts.values()) != {"right"}:
            own = re.compile(rf"({'|'.join(PREDICATES.get(problem, problem) for problem in verdicts)})\(")
            yield sample, "\n".join([source, *(clause for clause in clauses if not own.match(clause))])


def _saved(folder: Path, name: str, source: str) -> Path:
    file = folder / f"{name}.pl"
    file.write_text(f"{source}\n% {name}\n")
    return file


def _grading(files: Sequence[Path]) -> list[str]:
    options = ["--no-locate", "--json", "--jobs", "1"]
    return [sys.executable, "-m", "grader", "check", *options, str(FOLDER), *map(str, files)]


def _graded(lead: Sequence[Path], files: Sequence[Path]) -> tuple[list[float], list[dict]]:
    """The seconds from the report before to each file's own."""
    with subprocess.Popen(_grading([*lead, *files]), stdout=subprocess.PIPE) as grader:
        assert grader.stdout
        arrivals = [(time.perf_counter(), line) for line in grader.stdout][len(lead) - 1 :]
    assert len(arrivals) == 1 + len(files)
    seconds = [later - earlier for (earlier, _), (later, _) in pairwise(arrivals)]
    return seconds, [json.loads(line) for _, line in arrivals[1:]]


def _plunit(folder: Path) -> float:
    (tests := folder / "typed.plt").write_text(TYPED_TESTS)
    files = [FOLDER / "given/small_family.pl", FOLDER / "solution/relations.pl"]
    goal = f"consult('{tests}'), run_tests"
    started = time.perf_counter()
    subprocess.run(["swipl", "-g", goal, "-t", "halt", *files], check=True, capture_output=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    show(measure())
    print(f"\nMemory: {megabytes():.0f} MB, of {MOST_MEGABYTES} MB allowed.")
