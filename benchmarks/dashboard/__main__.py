"""Prints a table, and exits with 1 if a page or an export is over its limit, or needs more SQL in a larger class."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from functools import partial

import click
from sqlalchemy import delete, func, select

from benchmarks.dashboard.course import NoQueue, Size, fill, upload_again
from benchmarks.dashboard.first_page import FIRST_PAGES, time_first_page
from benchmarks.dashboard.pages import LEEWAY, count_statements, find_pages, visitors
from grader.lms.gradebooks import FORMATS
from grader.service.context import Service
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.grade_cache import store_grades
from grader.storage.database import Database
from grader.storage.migrate import upgrade
from grader.storage.tables.grade_cache import CachedGrades
from grader.storage.tables.submissions import Submission
from grader.web import create_app
from grader.wiring.web import tune_garbage_collector

PAGE_LIMIT, EXPORT_LIMIT, FIRST_PAGE_LIMIT = 0.3, 5, 1
LARGE, SMALL = Size(), Size(students=200, submissions=10_000)
LONG = Size(students=3000, assignments=60, submissions=360_000, with_findings=False)

Timer = Callable[[Callable[[], object]], float]


@click.command()
@click.option("--database", help="The URL of an empty database, or of one filled before.  [default: a new SQLite file]")
@click.option("--rounds", default=40, show_default=True, help="How often each page is loaded.")
@click.option("--cpu", is_flag=True, help="Count this process's CPU time: for SQLite on a machine that is not idle.")
@click.option("--only", type=click.Choice(["pages", "first-page"]), help="Run one part. Each has a course of its own.")
def main(database: str | None, rounds: int, cpu: bool, only: str | None) -> None:
    if database and not only:
        raise click.UsageError("A database holds the course of one part: choose it with --only.")
    clock = time.process_time if cpu else time.perf_counter

    def timed(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    passed = []
    if only != "first-page":
        with filled(None, SMALL) as service:
            fewer = count_statements(create_app(service), service, SMALL)
        with filled(database, LARGE) as service:
            print(f"{LARGE}\n")
            passed += [pages(service, rounds, timed, fewer), exports(service, timed)]
    if only != "pages":
        with filled(database, LONG) as service:
            print(f"\n{LONG}\n")
            passed.append(first_pages(service, timed, cpu))
    sys.exit(0 if all(passed) else 1)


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
    tune_garbage_collector()
    clients = visitors(app, service, LARGE)
    store_grades(service)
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
    feedback = timed(lambda: clients["instructor"].get("/courses/large/assignments/week1/feedback.zip").data)
    print(f"\nA zip with a feedback file for each student, which is streamed and has no limit: {feedback:.0f} s")
    return passed


def first_pages(service: Service, timed: Timer, cpu: bool) -> bool:
    """Each load is the first request of a new process, after an upload whose grade no worker has stored yet."""

    def load(address: str) -> float:
        upload_again(service, LONG)
        return time_first_page(service.database.url, address, cpu)

    with service.write() as session:
        session.execute(delete(CachedGrades))
    print(f"The course's page while no grades are stored, which has no limit: {load(FIRST_PAGES['course']):.2f} s")
    print(f"A worker stores all grades: {timed(partial(store_grades, service)):.1f} s", flush=True)
    medians = {name: statistics.median(load(address) for _ in range(3)) for name, address in FIRST_PAGES.items()}
    for name, median in medians.items():
        print(f"First page after a start, median of 3, {name}: {median:.2f} s")
    return medians["course"] <= FIRST_PAGE_LIMIT


def exports(service: Service, timed: Timer) -> bool:
    times = []
    for name in FORMATS:
        # A new connection has no grades in memory, as in `grader grades export`.
        with closing(Database(service.database.url)) as fresh:
            times.append(timed(partial(export_grades, Service(fresh, NoQueue()), "large", name)))
        print(f"Export as {name}: {times[-1]:.2f} s")
    return max(times) < EXPORT_LIMIT


if __name__ == "__main__":
    main()
