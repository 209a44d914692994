"""Requests take turns at the site's work, but an upload is read, and its time taken, before it waits for its turn."""

import socket
import struct
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock, Semaphore
from typing import cast
from weakref import WeakValueDictionary

from flask import Flask, current_app, g, request, session

from grader.web import current

AT_ONCE = 12
"""Requests that one process works on. Its pool of database connections is a little larger."""
OWN_AT_ONCE = 3
"""Pages of one person, who would otherwise take every turn by asking for many costly ones."""

_own_turns: WeakValueDictionary[str, Semaphore] = WeakValueDictionary()
_own_turns_lock = Lock()

# Linux's `struct tcp_info`, up to `tcpi_last_data_recv`: the milliseconds since data last came.
_TCP_INFO = struct.Struct("52xI")


def init_app(app: Flask) -> None:
    app.extensions["turns"] = Semaphore(AT_ONCE)
    app.teardown_request(_end_turn)


def wait_unless_upload() -> None:
    if _is_upload():
        return
    if account := session.get("_user_id"):
        with _own_turns_lock:
            own = _own_turns.setdefault(account, Semaphore(OWN_AT_ONCE))
        _wait_for(own)
    _wait_for(current_app.extensions["turns"])


def receive_upload() -> None:
    """An upload has arrived when its last byte has, so one that is sent slowly gains nothing."""
    if _is_upload():
        _ = request.files
        silence = _since_last_byte()
        g.arrived_at = current.service().now() - silence
        _wait_for(current_app.extensions["turns"])


def arrived_at() -> datetime | None:
    """When the files of this request had all reached the site."""
    return cast(datetime | None, g.get("arrived_at"))


def _is_upload() -> bool:
    return request.endpoint is not None and request.mimetype == "multipart/form-data"


def _since_last_byte() -> timedelta:
    """The kernel knows, even if the request then lay unread. A Unix socket does not tell."""
    if connection := request.environ.get("gunicorn.socket"):
        with suppress(OSError):
            [milliseconds] = _TCP_INFO.unpack(
                connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
            )
            return timedelta(milliseconds=milliseconds)
    return timedelta()


def _wait_for(turns: Semaphore) -> None:
    turns.acquire()
    g.setdefault("turns", []).append(turns)


def _end_turn(_error: BaseException | None) -> None:
    for turns in g.pop("turns", ()):
        turns.release()
