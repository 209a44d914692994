"""Limits concurrent requests. An upload is read, and its arrival time taken, before it waits for a slot."""

import socket
import struct
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock, Semaphore
from typing import cast
from weakref import WeakValueDictionary

from flask import Flask, current_app, g, request, session

from grader.service.accounts.passwords import person_in
from grader.web import current

AT_ONCE = 12
"""Requests that one process works on. Its pool of database connections is a little larger."""
OWN_AT_ONCE = 3
"""Pages of one person, who would otherwise take every slot by asking for many costly ones."""

_own_slots: WeakValueDictionary[int, Semaphore] = WeakValueDictionary()
_own_slots_lock = Lock()

# Linux's `struct tcp_info`, up to `tcpi_last_data_recv`: the milliseconds since data last came.
_TCP_INFO = struct.Struct("52xI")


def init_app(app: Flask) -> None:
    app.extensions["slots"] = Semaphore(AT_ONCE)
    app.teardown_request(release_slots)


def wait_unless_upload() -> None:
    if _is_upload():
        return
    if key := session.get("_user_id"):
        with _own_slots_lock:
            own = _own_slots.setdefault(person_in(key), Semaphore(OWN_AT_ONCE))
        _wait_for(own)
    _wait_for(current_app.extensions["slots"])


def receive_upload() -> None:
    """An upload has arrived when its last byte has, so one that is sent slowly gains nothing."""
    if _is_upload():
        _ = request.files
        silence = _since_last_byte()
        g.arrived_at = current.service().now() - silence
        _wait_for(current_app.extensions["slots"])


def arrived_at() -> datetime | None:
    """When the files of this request had all reached the site."""
    return cast(datetime | None, g.get("arrived_at"))


def _is_upload() -> bool:
    return request.endpoint is not None and request.mimetype == "multipart/form-data"


def _since_last_byte() -> timedelta:
    """The time since the socket last received data, according to the kernel. Zero for a Unix socket."""
    if connection := request.environ.get("gunicorn.socket"):
        with suppress(OSError):
            [milliseconds] = _TCP_INFO.unpack(
                connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            )
            return timedelta(milliseconds=milliseconds)
    return timedelta()


def _wait_for(slots: Semaphore) -> None:
    slots.acquire()
    g.setdefault("slots", []).append(slots)


def release_slots(_error: BaseException | None = None) -> None:
    for slots in g.pop("slots", ()):
        slots.release()
