"""`grader serve`: the site, the workers and Redis on one machine."""

import os
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress

from grader.sandbox import prove
from grader.service.site.first_account import greeting
from grader.wiring.assembly import open_service
from grader.wiring.database import open_current, serve_lock
from grader.wiring.logs import configure_logs
from grader.wiring.queue import SOCKET, redis_program
from grader.wiring.settings import Settings
from grader.wiring.sockets import address_of, bound_socket
from grader.wiring.supervisor import Child, Heartbeat, stop

SECONDS_TO_FINISH = 4
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
# Without -P, a student's random.py in the current folder would be imported.
GRADER = (sys.executable, "-P", "-m", "grader")


def serve(settings: Settings, host: str, port: int, demo: bool, say: Callable[[str], None]) -> None:
    """Run until SIGINT or SIGTERM."""
    configure_logs(settings)
    open_current(settings, upgrade=True).close()
    with ExitStack() as stack:
        stack.enter_context(serve_lock(settings, shared=bool(settings.database_url and settings.redis_url)))
        listener = stack.enter_context(bound_socket(host, port))
        address = address_of(listener)
        if "public_url" not in settings.model_fields_set:
            settings = settings.model_copy(update={"public_url": address})
        with suppress(OSError):  # results stay readable on a full disk
            settings.serve_file.write_text(settings.site_address)
        service = open_service(settings, sandbox=True)
        if settings.workers:
            prove(service.runner)

        environment = {**os.environ, "GRADER_DATA": str(settings.data), "GRADER_PUBLIC_URL": settings.public_url}
        redis = [] if settings.redis_url else [_redis(settings)]
        workers = [_worker(environment) for _ in range(settings.workers)]
        descriptor = listener.fileno()
        web = Child("web", [*GRADER, "web", "--descriptor", str(descriptor)], environment, descriptors=[descriptor])

        for number in STOP_SIGNALS:
            signal.signal(number, _leave)
        stack.callback(stop, redis, 1)
        stack.callback(stop, [web, *workers], SECONDS_TO_FINISH)
        for child in redis:
            child.keep_running()
        welcome = ""
        if demo:
            from grader.service.demo import load_demo

            welcome = load_demo(service) + "\n"
        advice = greeting(service)
        service.database.close()
        announced = False
        while True:
            # Workers start last, so that they do not slow the site's start.
            for child in (*redis, web, *(workers if announced else ())):
                child.keep_running()
            if not announced and listener.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                say(f"{welcome}Steadfast is running at {address}, with its data in {settings.data}. Ctrl-C stops it.")
                if advice:
                    say(advice)
                announced = True
            time.sleep(0.1)


def _worker(environment: dict[str, str]) -> Child:
    beat = Heartbeat()
    command = [*GRADER, "worker", "--heartbeat", beat.path]
    return Child("worker", command, environment, descriptors=[beat.descriptor], heartbeat=beat)


def _redis(settings: Settings) -> Child:
    options = ["--port", "0", "--unixsocket", SOCKET, "--unixsocketperm", "700", "--save", "", "--appendonly", "no"]
    return Child("redis", [redis_program(), *options], folder=settings.data, quiet=True)


def _leave(*_: object) -> None:
    """A second signal must not cut the stopping short."""
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    sys.exit(0)
