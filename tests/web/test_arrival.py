"""An upload's time is that of its last byte, however busy the site is."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from io import BytesIO
from threading import Event

import pytest
from urllib3 import encode_multipart_formdata

from grader.service.accounts import api_tokens
from grader.storage.tables.submissions import Submission
from grader.web import access, concurrency
from tests.fixtures.campus import RIGHT
from tests.fixtures.quick import Class
from tests.fixtures.server import eventually


def bearer(campus, person):
    return {"Authorization": f"Bearer {api_tokens.create_token(campus.service, person.login)}"}


@pytest.mark.parametrize(
    "path", ["/courses/logic/assignments/tiny/", "/api/v1/courses/logic/assignments/tiny/submissions"]
)
def test_waiting_for_a_turn_does_not_make_an_upload_late(site, campus, service, path):
    class BusyForAMinute:
        def acquire(self):
            service.now.advance(minutes=1)

        def release(self):
            pass

    sent_at, site.app.extensions["slots"] = service.now(), BusyForAMinute()
    site.client(campus.ada).post(path, data={"file": (BytesIO(RIGHT), "tiny.pl")}, headers=bearer(campus, campus.ada))
    with service.read() as session:
        assert session.get_one(Submission, 1).arrived_at == sent_at < service.now()


def test_every_request_gives_its_turn_back(site):
    for _ in range(concurrency.AT_ONCE + 1):
        statuses = [site.client().get(path).status_code for path in ("/sign-in", "/nowhere", "/account")]
        assert statuses == [200, 404, 302]


def test_one_persons_pages_do_not_take_every_turn(site, campus):
    entered, go_on = [], Event()

    @site.app.get("/costly")
    @access.signed_in
    def costly():
        entered.append(None)
        return str(go_on.wait(60))

    with ThreadPoolExecutor(concurrency.AT_ONCE + 2) as pool:
        pages = [pool.submit(site.client(campus.ada).get, "/costly") for _ in range(concurrency.AT_ONCE + 2)]
        eventually(lambda: len(entered) >= concurrency.OWN_AT_ONCE)
        status, at_once = site.client(campus.bob).get("/account").status_code, len(entered)
        go_on.set()
    assert (status, at_once, {page.result().text for page in pages}) == (200, concurrency.OWN_AT_ONCE, {"True"})


def test_time_in_the_sockets_buffer_does_not_count(site):
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()) as client:
        client.sendall(b"all of it")
        time.sleep(0.2)
        with listener.accept()[0] as late, site.app.test_request_context(environ_base={"gunicorn.socket": late}):
            assert concurrency._since_last_byte() > timedelta(seconds=0.15)


def test_slow_uploads_gain_no_time_and_hold_up_nobody(server, served):
    course = Class(served, "arrival")
    token = course.token("ada")
    body, kind = encode_multipart_formdata({"file": ("quick.py", b"x = 1\n")})
    headers = {"Authorization": f"Bearer {token}", "Content-Type": kind, "Content-Length": str(len(body))}
    slow = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(concurrency.AT_ONCE + 2)]
    for connection in slow:
        connection.request("POST", "/api/v1/courses/arrival/assignments/quick/submissions", body[:-20], headers)
    assert server.upload(course.token("bob"), "arrival", "quick", "quick.py", b"y = 1\n").status_code == 202
    time.sleep(0.2)
    finished_at = datetime.now(UTC)

    def finish(connection):
        connection.send(body[-20:])
        status = connection.getresponse().status
        connection.close()
        return status

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(finish, slow)) == {202}
    [adas] = course.rows(Submission, person_id=course.person("ada").id)
    assert adas.arrived_at > finished_at - timedelta(milliseconds=20)  # the kernel counts in ticks
