"""Submissions that never end, each beside one `grader check` of its assignment's solution.

`python -m benchmarks.runaway [--locate] [NAME...]` prints the rows of all, or of some. `--locate` includes the search
for the faulty line, which follows the score.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.table import Row, show
from grader.sandbox.watchdog import usage_of

ASSIGNMENTS = Path(__file__).parents[1] / "assignments"
LISTS = ("final(_, _)", "size(_, _)", "join(_, _, _)", "pick(_, _, _)", "stutter(_, _)", "compress(_, _)")
SEARCHES = ("depth_first", "breadth_first", "uniform_cost", "a_star", "a_star_reopening")


class Runaway(NamedTuple):
    assignment: str
    file: str
    source: str


def _in_lists(goal: str, clauses: str = "") -> Runaway:
    """Every problem of `lists` runs the goal, so every one of its modes runs away."""
    return Runaway("lists", "lists.pl", "".join(f"{head} :- {goal}.\n" for head in LISTS) + clauses)


def _in_searches(*body: str) -> Runaway:
    """Every search of `graph-search` has this body."""
    lines = "".join(f"    {line}\n" for line in body)
    return Runaway("graph-search", "search.py", "".join(f"def {name}(problem, h=None):\n{lines}" for name in SEARCHES))


RUNAWAYS = {
    "deep recursion": _in_lists("w(0, _)", "w(N, R) :- M is N + 1, w(M, S), R is S + 1."),
    "a growing list": _in_lists("w([])", "w(L) :- append(L, [a], M), w(M)."),
    "a growing list, printed": _in_lists("w([])", "w(L) :- print(L), nl, w([a|L])."),
    "a growing list, sorted": _in_lists("w(0, [])", "w(N, L) :- M is N + 1, msort([N|L], S), w(M, S)."),
    "a growing number": _in_lists("w(1, 1)", "w(N, F) :- G is F * N, M is N + 1, w(M, G)."),
    "a squared number": _in_lists("w(3)", "w(N) :- M is N * N, w(M)."),
    "a doubled atom": _in_lists("w(a)", "w(A) :- atom_concat(A, A, B), w(B)."),
    "a doubled term, written": _in_lists("w(a)", "w(T) :- write(T), w(f(T, T))."),
    "a flood of facts": _in_lists("w(0)", ":- dynamic f/1.\nw(N) :- assertz(f(N)), M is N + 1, w(M)."),
    "a flood of answers": _in_lists("findall(L, length(L, _), _)"),
    "an endless table": _in_lists("n(_), fail", ":- table n/1.\nn(0).\nn(M) :- n(N), M is N + 1."),
    "endless input": _in_lists("repeat, read(stop)"),
    "a search that is too large": _in_lists("numlist(1, 30, L), permutation(L, _), fail"),
    "a copied list": _in_searches("p = []", "while True: p = p + [1]"),
    "a copied list, with a way out": _in_searches("p = [0]", "while p: p = p + [1]"),
    "a search that forgets where it was": _in_searches(
        "frontier = [(problem.getStartState(), [])]",
        "while frontier:",
        "    state, path = frontier.pop()",
        "    if problem.isGoalState(state): return path",
        "    frontier += [(to, path + [by]) for to, by, _ in problem.getSuccessors(state)]",
    ),
    "a count that misses its end": _in_searches("n = 1", "while n != 0: n -= 2"),
    "a number squared in a loop": _in_searches("n = 3", "while n: n *= n"),
    "a loop in a library": _in_searches("import itertools", "return sum(itertools.count())"),
}


def measure(only: Collection[str] = (), locating: str = "--no-locate") -> Iterator[Row]:
    """In CPU time, with the start of `grader check` and with the explanations."""
    baselines: dict[str, float] = {}
    for name, (assignment, file, source) in RUNAWAYS.items():
        if only and name not in only:
            continue
        folder = ASSIGNMENTS / assignment
        if assignment not in baselines:
            # The first run may compile the plan.
            baselines[assignment] = min(_cpu_seconds(folder, folder / "solution" / file, 0) for _ in range(3))
        with tempfile.TemporaryDirectory() as scratch:
            (submission := Path(scratch, file)).write_text(source)
            seconds = _cpu_seconds(folder, submission, 1, locating)
        work = f"A runaway submission to `{assignment}`: {name}"
        yield Row(work, seconds, "`grader check` of its solution", baselines[assignment], 15, 5)


def _cpu_seconds(folder: Path, submission: Path, status: int, locating: str = "--no-locate") -> float:
    command = [sys.executable, "-m", "grader", "check", locating, "--jobs", "1", str(folder), str(submission)]
    grader = psutil.Popen(command, stdout=subprocess.DEVNULL)
    # A sandbox that is killed hands its CPU time on to nobody, so each is watched while it lives.
    seconds: dict[int, float] = {}
    while grader.poll() is None:
        with suppress(psutil.Error):
            seconds[grader.pid] = sum(grader.cpu_times()[:2])
            for sandbox in grader.children():
                seconds[sandbox.pid] = max(seconds.get(sandbox.pid, 0), usage_of(sandbox).cpu_seconds)
        time.sleep(0.03)
    assert grader.returncode == status
    return sum(seconds.values())


if __name__ == "__main__":
    names = [each for each in sys.argv[1:] if each != "--locate"]
    show(measure(names, "--locate" if "--locate" in sys.argv else "--no-locate"))
