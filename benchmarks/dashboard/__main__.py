"""Prints a table, and exits with 1 if a page or an export is over its limit."""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial

import click
from sqlalchemy import func, insert, select

from benchmarks.dashboard.course import TAS, Size, fill
from benchmarks.dashboard.pages import find_pages, signed_in, statements
from grader.lms.gradebooks import FORMATS
from grader.service.base import Service
from grader.service.exports import export_grades
from grader.storage.database import Database
from grader.storage.migrate import upgrade
from grader.storage.tables.submissions import Submission
from grader.web import create_app
from grader.wiring.web import calm_collector

PAGE_LIMIT, EXPORT_LIMIT = 0.3, 5


class NoQueue:
    def wake(self, workers: int) -> None:
        pass


@click.command()
@click.option("--database", help="The URL of an empty database, or of one filled before.  [default: a new SQLite file]")
@click.option("--rounds", default=20, show_default=True, help="How often each page is loaded.")
@click.option("--cpu", is_flag=True, help="Count this process's CPU time: for SQLite on a machine that is not idle.")
def main(database: str | None, rounds: int, cpu: bool) -> None:
    with tempfile.TemporaryDirectory() as folder, closing(Database(database or f"sqlite:///{folder}/db")) as opened:
        upgrade(opened)
        service, size = Service(opened, NoQueue()), Size()
        with service.read() as session:
            is_empty = not session.scalar(select(func.count(Submission.id)))
        if is_empty:
            fill(service, size)
        print(f"{size.students:,} students, {size.assignments} assignments, {size.submissions:,} submissions\n")
        sys.exit(0 if measure(service, size, rounds, time.process_time if cpu else time.perf_counter) else 1)


def measure(service: Service, size: Size, rounds: int, clock: Callable[[], float]) -> bool:
    def timed(work: Callable[[], object]) -> float:
        start = clock()
        work()
        return clock() - start

    app = create_app(service)
    calm_collector()
    people = {"instructor": 1, "student": TAS + 1 + size.students}
    clients = {role: signed_in(app, service, person) for role, person in people.items()}
    first = timed(partial(clients["instructor"].get, "/courses/large/"))
    print("| As | Page | Median | 95th percentile | SQL statements |\n|---|---|--:|--:|--:|")
    slowest = 0.0
    for role, client in clients.items():
        for name, address in sorted(find_pages(client).items()):
            times = []
            for _ in range(rounds):
                _upload(service, size)
                with statements(service) as run:
                    times.append(timed(partial(client.get, address)))
            median, tail = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
            slowest = max(slowest, tail)
            print(f"| {role} | {name} | {median * 1000:.0f} ms | {tail * 1000:.0f} ms | {len(run)} |", flush=True)
    print(f"\nThe first page after a start, which derives every grade: {first:.2f} s")
    exports = []
    for name in FORMATS:
        # A database of its own remembers no grades, as in `grader grades export`.
        with closing(Database(service.database.url)) as fresh:
            exports.append(timed(partial(export_grades, Service(fresh, NoQueue()), "large", name)))
        print(f"Export as {name}: {exports[-1]:.2f} s")
    return slowest < PAGE_LIMIT and max(exports) < EXPORT_LIMIT


def _upload(service: Service, size: Size) -> None:
    """A class does not hold still: before each page, someone's attempt arrives again."""
    with service.write() as session:
        chosen = select(Submission.__table__).filter_by(id=random.randint(1, size.submissions))
        row = dict(session.execute(chosen).mappings().one())
        del row["id"]
        session.execute(insert(Submission).values(row))


main()
