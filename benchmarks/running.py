"""`grader serve` with a class in it, and that class's uploads."""

import itertools
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import func, select

from benchmarks.homework import COURSE, Homework, open_course
from grader.service.context import Service
from grader.service.queue.jobs import UNFINISHED
from grader.service.queue.status import queue_state
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Run
from grader.wiring.assembly import open_service
from grader.wiring.settings import Settings
from tests.fixtures.server import Server, eventually

CONNECTIONS = 8


class Running:
    def __init__(self, server: Server, service: Service, homework: Homework, tokens: list[str]) -> None:
        self.server, self.service, self.homework, self.tokens = server, service, homework, tokens
        self._numbers = itertools.count()

    def new_file(self, right: bool = True) -> bytes:
        return self.homework.marked(self.homework.solution if right else self.homework.samples[0], next(self._numbers))

    def upload(self, source: bytes, student: int = 0) -> int:
        answer = self.server.upload(self.tokens[student], COURSE, self.homework.slug, self.homework.name, source)
        assert answer.status_code == 202, answer.text
        return answer.json()["id"]

    def result_of(self, source: bytes) -> int:
        submission = self.upload(source)
        while self.server.submission(self.tokens[0], submission, wait=5)["status"] != "graded":
            pass
        return submission

    def burst(self, count: int, wrong_every: int | None = None) -> tuple[float, list[float]]:
        """Send submissions as fast as they are taken. Seconds until the last is graded, and each upload's."""
        wrong = range(0, count, wrong_every) if wrong_every else ()

        def timed(number: int) -> float:
            started = time.perf_counter()
            self.upload(self.new_file(number not in wrong), number % len(self.tokens))
            return time.perf_counter() - started

        before, started = self._right_runs(), time.perf_counter()
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            uploads = list(pool.map(timed, range(count)))
        eventually(self._is_drained, seconds=3600, pause=0.1)
        seconds = time.perf_counter() - started
        assert self._right_runs() - before == count - len(wrong)
        return seconds, uploads

    def _is_drained(self) -> bool:
        with self.service.read() as session:
            return session.scalar(select(Job.id).where(Job.state.in_(UNFINISHED)).limit(1)) is None

    def _right_runs(self) -> int:
        with self.service.read() as session:
            return session.scalars(select(func.count()).where(Run.score == Run.max_score)).one()


@contextmanager
def running(homework: Homework, students: int, workers: int, database_url: str = "") -> Iterator[Running]:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "data"), GRADER_WORKERS=str(workers), GRADER_DATABASE_URL=database_url)
        with server:
            service = open_service(Settings(data=server.data, database_url=database_url or None), sandbox=True)
            with closing(service.database):
                tokens = open_course(service, students, homework)
                eventually(lambda: len(queue_state(service).workers) == workers)
                yield Running(server, service, homework, tokens)
