"""What an upload costs each part of the service, for a class and for ten times that class.

    python -m benchmarks.growth [--assignment FOLDER] [--students N] [--postgresql]

One worker grades five right uploads for each student. Costs are CPU time, so a busy machine changes them little.
"""

import argparse
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
from sqlalchemy import text

from benchmarks.homework import Homework
from benchmarks.running import Running, running
from tests.fixtures import quick
from tests.fixtures.postgres import Postgres

UPLOADS_EACH = 5
POLLS = 200


def own_time(processes: Iterable[psutil.Process]) -> float:
    total = 0.0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


def spent(site: Running, postgres: Postgres | None) -> dict[str, float]:
    [worker] = site.server.processes("worker")
    parts = {
        "site": own_time(site.server.processes("web")),
        "worker": own_time([worker]),
        "sandboxes": sum(worker.cpu_times()[2:4]),
        "Redis": own_time(site.server.processes("redis-server")),
    }
    if postgres:
        first = psutil.Process(int((postgres.folder / "data/postmaster.pid").read_text().split()[0]))
        parts["PostgreSQL"] = own_time(first.children()) + sum(first.cpu_times()[:4])
    return parts


def stored_bytes(site: Running) -> int:
    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with site.service.read() as session:
        query = sqlite if site.service.database.is_sqlite else "SELECT pg_database_size(current_database())"
        return session.scalars(text(query)).one()


def measure(homework: Homework, students: int, postgres: Postgres | None) -> None:
    def costs(before: dict[str, float], count: int) -> str:
        after = spent(site, postgres)
        return ", ".join(f"{part} {(after[part] - before[part]) / count * 1000:.1f}" for part in after)

    with running(homework, students, 1, postgres.new_database() if postgres else "") as site:
        site.burst(10)
        [worker] = site.server.processes("worker")
        before, size, memory = spent(site, postgres), stored_bytes(site), [worker.memory_info().rss]
        for _ in range(UPLOADS_EACH):
            site.burst(students)
            memory.append(worker.memory_info().rss)
        uploads = UPLOADS_EACH * students
        print(f"{students:,} students, {uploads:,} uploads")
        print(f"  ms of CPU an upload: {costs(before, uploads)}")
        print(f"  stored: {(stored_bytes(site) - size) / uploads / 1000:.1f} kB an upload")
        print(f"  worker's MB, after each {students:,} jobs: {' '.join(f'{each / 1e6:.1f}' for each in memory)}")
        print(f"  worker's open files: {worker.num_fds()}")
        submission = site.result_of(site.new_file())
        before = spent(site, postgres)
        for _ in range(POLLS):
            site.server.submission(site.tokens[0], submission)
        print(f"  ms of CPU to ask for a result: {costs(before, POLLS)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.growth")
    parser.add_argument("--assignment", type=Path, help="default: a tiny one, which shows the service's own cost")
    parser.add_argument("--students", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    homework = Homework.read(options.assignment) if options.assignment else Homework("quick", quick.FILES)
    with ExitStack() as stack:
        postgres = stack.enter_context(closing(Postgres(durable=True))) if options.postgresql else None
        for students in options.students:
            measure(homework, students, postgres)


if __name__ == "__main__":
    main()
