"""Prints a table, and exits with 1 if a page or an export is over its limit, or needs more SQL in a larger class."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial

import click
from sqlalchemy import func, select

from benchmarks.dashboard.course import Size, fill, upload_again
from benchmarks.dashboard.pages import LEEWAY, count_statements, find_pages, visitors
from grader.lms.gradebooks import FORMATS
from grader.service.base import Service
from grader.service.exports import export_grades
from grader.storage.database import Database
from grader.storage.migrate import upgrade
from grader.storage.tables.submissions import Submission
from grader.web import create_app
from grader.wiring.web import calm_collector

PAGE_LIMIT, EXPORT_LIMIT = 0.3, 5
LARGE, SMALL = Size(), Size(students=200, submissions=10_000)

Timer = Callable[[Callable[[], object]], float]


class NoQueue:
    def wake(self, workers: int) -> None:
        pass


@click.command()
@click.option("--database", help="The URL of an empty database, or of one filled before.  [default: a new SQLite file]")
@click.option("--rounds", default=40, show_default=True, help="How often each page is loaded.")
@click.option("--cpu", is_flag=True, help="Count this process's CPU time: for SQLite on a machine that is not idle.")
def main(database: str | None, rounds: int, cpu: bool) -> None:
    clock = time.process_time if cpu else time.perf_counter

    def timed(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    with filled(None, SMALL) as service:
        fewer = count_statements(create_app(service), service, SMALL)
    with filled(database, LARGE) as service:
        print(f"{LARGE.students:,} students, {LARGE.assignments} assignments, {LARGE.submissions:,} submissions\n")
        sys.exit(0 if all([pages(service, rounds, timed, fewer), exports(service, timed)]) else 1)


@contextmanager
def filled(url: str | None, size: Size) -> Iterator[Service]:
    with tempfile.TemporaryDirectory() as folder, closing(Database(url or f"sqlite:///{folder}/db")) as database:
        upgrade(database)
        service = Service(database, NoQueue())
        with service.read() as session:
            is_empty = not session.scalar(select(func.count(Submission.id)))
        if is_empty:
            fill(service, size)
        yield service


def pages(service: Service, rounds: int, timed: Timer, fewer: Mapping[tuple[str, str], int]) -> bool:
    app = create_app(service)
    calm_collector()
    clients = visitors(app, service, LARGE)
    first = timed(partial(clients["instructor"].get, "/courses/large/"))
    counts, passed = count_statements(app, service, LARGE), True
    print(f"| As | Page | Median | 95th percentile | SQL statements | With {SMALL.students} students |")
    print("|---|---|--:|--:|--:|--:|")
    for role, client in clients.items():
        for name, address in sorted(find_pages(client).items()):
            times = []
            for _ in range(rounds):
                upload_again(service, LARGE)
                times.append(timed(partial(client.get, address)))
            median, tail = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
            many, few = counts[role, name], fewer[role, name]
            passed &= tail < PAGE_LIMIT and many <= few + LEEWAY
            print(f"| {role} | {name} | {median * 1000:.0f} ms | {tail * 1000:.0f} ms | {many} | {few} |", flush=True)
    print(f"\nThe first page after a start, which derives every grade: {first:.2f} s")
    feedback = timed(lambda: clients["instructor"].get("/courses/large/assignments/week1/feedback.zip").data)
    print(f"A zip with a feedback file for each student, which is streamed and has no limit: {feedback:.0f} s")
    return passed


def exports(service: Service, timed: Timer) -> bool:
    times = []
    for name in FORMATS:
        # A database of its own remembers no grades, as in `grader grades export`.
        with closing(Database(service.database.url)) as fresh:
            times.append(timed(partial(export_grades, Service(fresh, NoQueue()), "large", name)))
        print(f"Export as {name}: {times[-1]:.2f} s")
    return max(times) < EXPORT_LIMIT


main()
