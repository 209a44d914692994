"""What an upload costs each part of the service, for a class and for ten times that class.

`python -m benchmarks.growth [--students N] [--postgresql]` also prints each part's share. One worker grades five
uploads of a tiny assignment for each student, and one in twenty is wrong. Costs are CPU time, and leave the sandboxes
out: the kernel does not report the time of processes that end with their namespace.
"""

import argparse
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import psutil
from sqlalchemy import text

from benchmarks.homework import Homework
from benchmarks.running import Running, running
from benchmarks.table import Row, show
from tests.fixtures.postgres import Postgres

STUDENTS = 100
TIMES = 10
UPLOADS_EACH = 5
WRONG_EVERY = 20
POLLS = 200
TINY = Homework(
    "tiny",
    {
        "assignment.yaml": b"""\
format: 1
title: Tiny
language: prolog
submit: [tiny.pl]
problems:
  bigger:
    check: relation
    signature: bigger(+A:between(0, 2), +B:between(0, 2), -Max:between(0, 2))
""",
        "solution/tiny.pl": b"bigger(A, B, Max) :- Max is max(A, B).\n",
        "samples/red_cut.pl": b"bigger(A, B, A) :- A >= B, !.\nbigger(_, B, B).\n",
    },
)


@dataclass(frozen=True)
class Costs:
    uploads: int
    seconds: dict[str, float]
    """Of each part, for all the uploads."""
    poll_seconds: dict[str, float]
    stored_bytes: int
    memory: list[int]
    """The worker's, after each fifth of the uploads."""
    open_files: int

    def __str__(self) -> str:
        def each(seconds: dict[str, float], count: int) -> str:
            return ", ".join(f"{part} {spent / count * 1000:.1f}" for part, spent in seconds.items())

        return (
            f"{self.uploads:,} uploads\n"
            f"  ms of CPU for each: {each(self.seconds, self.uploads)}\n"
            f"  ms of CPU to ask for a result: {each(self.poll_seconds, POLLS)}\n"
            f"  kB stored for each: {self.stored_bytes / self.uploads / 1000:.1f}\n"
            f"  worker's MB: {' '.join(f'{size / 1e6:.1f}' for size in self.memory)}; open files: {self.open_files}\n"
        )


def measure() -> list[Row]:
    return rows(costs(STUDENTS, None), costs(TIMES * STUDENTS, None))


def rows(usual: Costs, large: Costs) -> list[Row]:
    few, many = (sum(each.seconds.values()) for each in (usual, large))
    first, last = usual.memory[-1] / 1e6, large.memory[-1] / 1e6
    return [
        Row(
            f"Ten times the class: CPU for {large.uploads:,} uploads",
            many,
            f"{usual.uploads:,}",
            few,
            TIMES * 1.1,
            TIMES,
        ),
        Row(
            f"A worker's memory after {large.uploads:,} jobs",
            last,
            f"after {usual.uploads:,}",
            first,
            1.1,
            1.05,
            unit="MB",
        ),
    ]


def costs(students: int, postgres: Postgres | None) -> Costs:
    def since(before: dict[str, float]) -> dict[str, float]:
        return {part: seconds - before[part] for part, seconds in _spent(site, postgres).items()}

    with running(TINY, students, 1, postgres.new_database() if postgres else "") as site:
        site.burst(WRONG_EVERY, WRONG_EVERY)
        [worker] = site.server.processes("worker")
        before, size, memory = _spent(site, postgres), _stored_bytes(site), []
        for _ in range(UPLOADS_EACH):
            site.burst(students, WRONG_EVERY)
            memory.append(worker.memory_info().rss)
        seconds, stored = since(before), _stored_bytes(site) - size
        submission = site.result_of(site.new_file())
        before = _spent(site, postgres)
        for _ in range(POLLS):
            site.server.submission(site.tokens[0], submission)
        return Costs(UPLOADS_EACH * students, seconds, since(before), stored, memory, worker.num_fds())


def _own_time(processes: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def _spent(site: Running, postgres: Postgres | None) -> dict[str, float]:
    parts = {role: _own_time(site.server.processes(role)) for role in ("web", "worker", "redis-server")}
    if postgres:
        first = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        parts["postgres"] = _own_time(first.children()) + sum(first.cpu_times()[:4])
    return parts


def _stored_bytes(site: Running) -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with site.service.read() as session:
        query = sqlite if site.service.database.is_sqlite else "SELECT pg_database_size(current_database())"
        return session.scalars(text(query)).one()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth")
    parser.add_argument("--students", type=int, default=STUDENTS, help="in the smaller class")
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres(durable=True))) if options.postgresql else None
        usual, large = (costs(students, postgres) for students in (options.students, TIMES * options.students))
    print(usual, large, sep="\n")
    show(rows(usual, large))


if __name__ == "__main__":
    main()
