"""Requests take turns at the site's work, but an upload is read, and its time taken, before it waits for its turn."""

import socket
import struct
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Semaphore
from typing import cast

from flask import Flask, current_app, g, request

from grader.web import current

AT_ONCE = 12
"""Requests that one process works on. Its pool of database connections is a little larger."""

# Linux's `struct tcp_info`, up to `tcpi_last_data_recv`: the milliseconds since data last came.
_TCP_INFO = struct.Struct("52xI")


def init_app(app: Flask) -> None:
    app.extensions["turns"] = Semaphore(AT_ONCE)
    app.teardown_request(_end_turn)


def wait_unless_upload() -> None:
    if not _is_upload():
        _wait_for_turn()


def receive_upload() -> None:
    """An upload has arrived when its last byte has, so one that is sent slowly gains nothing."""
    if _is_upload():
        _ = request.files
        silence = _since_last_byte()
        g.arrived_at = current.service().now() - silence
        _wait_for_turn()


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


def _wait_for_turn() -> None:
    current_app.extensions["turns"].acquire()
    g.has_turn = True


def _end_turn(_error: BaseException | None) -> None:
    if g.pop("has_turn", False):
        current_app.extensions["turns"].release()
