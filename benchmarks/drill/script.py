"""The drill from start to end."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from redis import Redis

from benchmarks.drill import audit, compose
from benchmarks.drill.faults import PATIENCE, QUICK, Faults
from benchmarks.drill.traffic import Traffic
from benchmarks.homework import CASES, Homework, open_course
from grader import grading, spec
from grader.model.report import Report
from grader.service.assignments.plan_cache import plan_of
from grader.service.context import Service
from grader.service.queue.status import queue_state
from grader.wiring.assembly import open_service
from grader.wiring.settings import Settings
from tests.fixtures import quick
from tests.fixtures.postgres import Postgres
from tests.fixtures.server import Server, eventually

SENDERS = 4
RESUME_WITHIN = 60


def drill(folder: Path, installation: str, uploads: int, assignment: Path | None, small: bool) -> int:
    """Returns the exit status."""
    disk, temporary = folder / "disk", folder / "temporary"
    temporary.mkdir()
    tiny = Homework("tiny", {**quick.FILES, "samples/wrong.py": quick.WRONG})
    homework = tiny if small else Homework.read(assignment or CASES / "relations")
    if installation == "compose":
        postgres = Postgres(disk, compose.VARIABLES["POSTGRES_PASSWORD"], durable=True)
        settings = Settings(data=temporary, database_url=postgres.new_database(name="grader"), log_level="error")
        server: Server = compose.Compose(folder / "containers")
        redis = Redis("redis", password=compose.VARIABLES["REDIS_PASSWORD"])
    else:
        postgres, settings = None, Settings(data=disk / "data", log_level="error")
        server = Server(settings.data, GRADER_WORKERS="2", TMPDIR=str(temporary))
        server.log = folder / "serve.log"
        redis = Redis(unix_socket_path=str(settings.data / "redis.sock"))

    with server:
        service = open_service(settings, sandbox=True)
        traffic = Traffic(server, open_course(service, min(uploads, 200), homework, QUICK), homework)
        quiet = _quietly(service, homework, [homework.solution, *homework.samples])
        quiet |= _quietly(service, QUICK, [quick.RIGHT, quick.SLOW])
        if isinstance(server, compose.Compose):
            eventually(server.is_healthy, pause=1)
        faults = Faults(server, service, traffic, redis, postgres, disk, small)
        _break_things(faults, uploads, seconds=3 if small else 30)
        eventually(lambda: _is_drained(service), PATIENCE, 0.5)
        complaints = list(audit.results(service, traffic.uploads, quiet))
    service.database.close()
    if postgres:
        postgres.close()
    complaints += audit.leftovers(server.data, temporary)
    if not small and faults.slowest_resume > RESUME_WITHIN:
        complaints.append("An interrupted job waited for more than a minute.")

    counts = Counter(upload.status for upload in traffic.uploads)
    print(f"{len(traffic.uploads)} uploads: {counts[202]} accepted, {counts[503]} refused, {counts[None]} unanswered.")
    print(f"Interrupted jobs resumed within {faults.slowest_resume:.0f} s.")
    print("\n".join(complaints) or "Each accepted upload has one result, as on a quiet machine. Nothing is left.")
    return 1 if complaints else 0


def _quietly(service: Service, homework: Homework, programs: list[bytes]) -> dict[bytes, Report]:
    plan = plan_of(service, spec.load(homework.files, homework.slug))
    return {
        program: grading.grade(plan, {homework.name: homework.marked(program, "")}, service.runner, homework.name)
        for program in programs
    }


def _break_things(faults: Faults, uploads: int, seconds: float) -> None:
    """Each fault meets its share of the uploads, spread over `seconds` or until it is over."""
    turns = faults.in_turn()
    for turn, fault in enumerate(turns):
        share, over, started = range(turn, uploads, len(turns)), threading.Event(), time.monotonic()
        with ThreadPoolExecutor(SENDERS) as pool:
            counts = [len(share[number::SENDERS]) for number in range(SENDERS)]
            senders = [pool.submit(faults.traffic.stream, count, seconds / count, over) for count in counts if count]
            try:
                fault()
            finally:
                over.set()
        for sender in senders:
            sender.result()
        name, sent = fault.__name__.replace("_", " "), len(faults.traffic.uploads)
        print(f"{name:30}{time.monotonic() - started:4.0f} s, {sent} uploads so far", flush=True)


def _is_drained(service: Service) -> bool:
    state = queue_state(service)
    return state.waiting + state.running == 0
