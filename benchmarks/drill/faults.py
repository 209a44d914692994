"""What the drill does to the service. Each fault returns once the service has got over it."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from redis import Redis
from sqlalchemy import select, update

from benchmarks.drill.traffic import Traffic
from benchmarks.homework import Homework
from grader.service.context import Service
from grader.service.queue import leases, retries, status
from grader.storage.tables.jobs import Job
from tests.fixtures import quick
from tests.fixtures.postgres import Postgres
from tests.fixtures.server import Server, eventually

QUICK = Homework("quick", quick.FILES)
PATIENCE = 600


@dataclass
class Faults:
    server: Server
    service: Service
    traffic: Traffic
    redis: Redis
    postgres: Postgres | None
    disk: Path
    small: bool
    slowest_resume: float = 0

    def in_turn(self) -> list[Callable[[], None]]:
        workers = [self.kill_a_worker, self.stall_a_worker, self.kill_every_worker_of_one_job]
        servers = [self.kill_the_site, self.stop_and_flush_redis, *([self.restart_postgresql] if self.postgres else [])]
        return [*workers, *servers, self.fill_the_disk, self.kill_everything]

    def kill_a_worker(self) -> None:
        worker, job = self._caught(self._slow_job())
        with self._resuming(job):
            worker.kill()

    def stall_a_worker(self) -> None:
        """It wakes after its job has gone to another, unless `grader serve` has had to kill it for its lock."""
        worker, job = self._caught(self._slow_job())
        with self._resuming(job):
            pass
        with suppress(psutil.NoSuchProcess):
            worker.resume()

    def kill_every_worker_of_one_job(self) -> None:
        job_id = self._slow_job()
        if self.small:
            self._change(job_id, faults=retries.MOST_FAULTS - 1)
        while (job := self._job(job_id)).state != "failed":
            worker, job = self._caught(job_id)
            with self._resuming(job):
                worker.kill()
        listed = status.course_queue(self.service, job.course_id).failures
        assert [each.id for each, *_ in listed] == [job_id], "staff do not see the failed job"
        self._await_result()
        retries.retry(self.service, job.course_id, job_id, None)

    def kill_the_site(self) -> None:
        self._kill(self.server.processes("web"))
        eventually(self.server.is_up)

    def stop_and_flush_redis(self) -> None:
        self.redis.flushall()
        self._await_result()
        [redis] = self.server.processes("redis-server")
        redis.suspend()
        self._await_result()
        redis.kill()

    def restart_postgresql(self) -> None:
        assert self.postgres
        worker, job = self._caught(self._slow_job())
        with self._resuming(job):
            self.postgres.stop()
            worker.resume()
            assert self.traffic.send(QUICK, quick.RIGHT).status == 503
            time.sleep(3)  # so that the worker has a result, and nowhere to put it
            self.postgres.start()

    def fill_the_disk(self) -> None:
        filler = self.disk / "filler"
        with suppress(OSError), filler.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
        # Both databases have room in hand, which large files use up.
        eventually(lambda: self.traffic.send(QUICK, quick.RIGHT, secrets.token_hex(450_000)).status == 503)
        time.sleep(1 if self.small else 2 * leases.LEASE.total_seconds())
        filler.unlink()
        if self.postgres:  # it stops by itself if its log finds no room
            self.postgres.stop()
            self.postgres.start()
        self._await_result()

    def kill_everything(self) -> None:
        _, job = self._caught(self._slow_job())
        with self._resuming(job):
            children = self.server.processes()
            self.server.process.kill()
            self.server.process.wait()
            assert not psutil.wait_procs(children, 30)[1], "processes outlived the service"
            self.server.start()

    def _slow_job(self) -> int:
        """A job that stays in a worker's hands for a while."""
        submission = eventually(lambda: self.traffic.send(QUICK, quick.SLOW).answer.get("id"), pause=1)
        with self.service.read() as session:
            return session.scalars(select(Job.id).filter_by(submission_id=submission)).one()

    def _await_result(self) -> None:
        submission = eventually(lambda: self.traffic.send(QUICK, quick.RIGHT).answer.get("id"), pause=1)
        eventually(lambda: self._find(submission_id=submission, state="done"), PATIENCE, 0.2)

    def _caught(self, job_id: int) -> tuple[psutil.Process, Job]:
        """The job, and its worker, stopped in the middle of it."""
        job = eventually(lambda: self._find(id=job_id, state="running"), PATIENCE, 0.1)
        worker = psutil.Process(int(job.worker.split(":")[1]))
        worker.suspend()
        if self.small:
            self._shake_off_locks(worker, job)
        return worker, job

    def _shake_off_locks(self, worker: psutil.Process, job: Job) -> None:
        """The small drill writes to the job's row, which a worker that was stopped in a transaction may hold."""
        while True:
            with self.service.read() as session:
                if session.scalar(select(Job.id).filter_by(id=job.id).with_for_update(skip_locked=True)):
                    return
            worker.resume()
            time.sleep(0.02)
            worker.suspend()

    @contextmanager
    def _resuming(self, job: Job) -> Iterator[None]:
        """Time from a fault until the job that it interrupted is in another worker's hands, or at an end."""

        def has_moved_on() -> bool:
            now = self._job(job.id)
            return now.attempt > job.attempt or now.state in ("done", "failed")

        started = time.monotonic()
        yield
        if self.small:
            self._change(job.id, lease_ends_at=self.service.now())
        eventually(has_moved_on, PATIENCE, 0.1)
        self.slowest_resume = max(self.slowest_resume, time.monotonic() - started)

    def _job(self, job_id: int) -> Job:
        job = self._find(id=job_id)
        assert job
        return job

    def _find(self, **where: object) -> Job | None:
        with self.service.read() as session:
            return session.scalar(select(Job).filter_by(**where))

    def _change(self, job_id: int, **values: object) -> None:
        with self.service.write() as session:
            session.execute(update(Job).filter_by(id=job_id).values(**values))

    @staticmethod
    def _kill(processes: list[psutil.Process]) -> None:
        assert processes
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
