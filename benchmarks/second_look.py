"""What a second look finds, and what it costs an upload. `python -m benchmarks.second_look [slips|uploads]`."""

import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from benchmarks.homework import CASES, Homework
from benchmarks.running import Running, running
from grader import grading, spec
from grader.grading.second_look import Progress, SecondLook
from grader.sandbox import Bubblewrap
from grader.service.second_look.scheduling import queue_second_looks
from grader.storage.tables.jobs import Job

SHIPPED = Path(__file__).parents[1] / "assignments"
UPLOADS = 15


class Slips(NamedTuple):
    """The solution with `old` replaced by `new`, whose `RARE` is each of `triggers` in turn, rarer and rarer."""

    folder: Path
    problem: str
    what: str
    old: str
    new: str
    triggers: tuple[object, ...]


SLIPS = [
    Slips(
        SHIPPED / "lists",
        "compress",
        "fails on a list that holds",
        "    compress_(Rest, First, Compressed).",
        "    \\+ append([_, RARE, _], [First|Rest]), compress_(Rest, First, Compressed).",
        ("[a,b,b,c,a]", "[c,a,a,b,c,b]", "[b,c,a,c,c,b,a]", "[a,c,b,b,a,c,a,b]"),
    ),
    Slips(
        SHIPPED / "parse-trees",
        "expression",
        "fails on the tree",
        "    more_products(First, Tree).",
        "    more_products(First, Tree), { \\+ subsumes_term(RARE, Tree) }.",
        ("minus(1,times(2,3))", "times(minus(3,1),minus(2,_))", "minus(times(1,minus(3,2)),2)"),
    ),
    Slips(
        SHIPPED / "assert-retract",
        "stock",
        "forgets a delivery when the stock is",
        "    ->  New is Old + Amount",
        "    ->  ( Old =:= RARE -> New = Old ; New is Old + Amount )",
        (12, 18, 24, 30),
    ),
    Slips(
        CASES / "search",
        "ucs",
        "drops a path with the cost and length",
        "            heapq.heappush(",
        "            if (cost + step, len(path) + 1) != RARE: heapq.heappush(",
        ((7, 3), (13, 5), (17, 4), (23, 7)),
    ),
    Slips(
        SHIPPED / "queens-csp",
        "ac3",
        "skips a revision with so many values, kept values and waiting arcs:",
        "        if kept != domains[x]:",
        "        if kept != domains[x] and (len(domains[x]), len(kept), len(arcs)) != RARE:",
        ((3, 1, 2), (4, 1, 9), (5, 2, 7), (4, 1, 17)),
    ),
    Slips(
        SHIPPED / "game-search",
        "alpha_beta",
        "stops early with alpha, beta and depth",
        "            if alpha >= beta:",
        "            if alpha >= beta or (alpha, beta, depth) == RARE:",
        ((1, 3, 1), (2, 7, 1), (-3, 4, 2), (5, 9, 3)),
    ),
]


def slips() -> None:
    print("| Problem | The program | Found by |\n|---|---|---|")
    runner = Bubblewrap.from_environment()
    for family in SLIPS:
        homework = Homework.read(family.folder)
        plan = grading.compile_plan(spec.load(homework.files, homework.slug), runner)
        solution = homework.solution.decode()
        assert family.old in solution
        look, missed = SecondLook(plan, runner), {}
        for trigger in family.triggers:
            files = {homework.name: solution.replace(family.old, family.new.replace("RARE", str(trigger))).encode()}
            if family.problem in Progress.at_start(grading.grade(plan, files, runner, "")).right:
                missed[trigger] = files, Progress(right=(family.problem,), open=(family.problem,))
            else:
                print(f"| `{family.problem}` | {family.what} `{trigger}` | grading |", flush=True)
        while missed:
            for trigger, (files, progress) in list(missed.items()):
                progress, found = look.step(files, progress, [])
                missed[trigger] = files, progress
                if not progress.open:
                    del missed[trigger]
                    result = f"round {progress.rounds}" if found else f"nothing, in {progress.cases:,} cases"
                    print(f"| `{family.problem}` | {family.what} `{trigger}` | {result} |", flush=True)


def uploads() -> None:
    """With one worker, which is idle or else looking."""
    print("| Assignment | The worker is | Upload to result, median | Longest |\n|---|---|--:|--:|")
    for name in ("relations", "search"):
        with running(Homework.read(CASES / name), students=1, workers=1) as site:
            site.result_of(site.new_file())
            for state in ("idle", "looking"):
                times = [_upload(site, number, look=state == "looking") for number in range(UPLOADS)]
                print(f"| `{name}` | {state} | {statistics.median(times):.2f} s | {max(times):.2f} s |", flush=True)


def _upload(site: Running, number: int, *, look: bool) -> float:
    if look:
        queue_second_looks(site.service, 1800)
    time.sleep(0.4 + number * 0.23)  # so that uploads meet each stage of a round
    with site.service.read() as session:
        while look and not session.scalar(select(Job.id).filter_by(kind="second_look", state="running")):
            session.rollback()
            time.sleep(0.1)
    started = time.perf_counter()
    site.result_of(site.new_file())
    return time.perf_counter() - started


if __name__ == "__main__":
    for part in sys.argv[1:] or ("slips", "uploads"):
        {"slips": slips, "uploads": uploads}[part]()
