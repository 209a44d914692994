"""The service's rows of the speed table. Alone: `python -m benchmarks.service [ASSIGNMENT [BURST]]`."""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import requests

from benchmarks.homework import CASES, COURSE, Homework
from benchmarks.running import Running, running
from benchmarks.table import Row, on_cores, show
from grader.service.accounts.passwords import session_key
from grader.service.accounts.people import find_person
from tests.fixtures.server import GRADER
from tests.fixtures.site import Site

ROUNDS = 11
STUDENTS = 250


def measure(folder: Path = CASES / "relations", burst: int = 1000) -> list[Row]:
    homework = Homework.read(folder)
    _check(folder, homework, 1)  # compiles the plan
    with on_cores(1):
        first, more = (min(_check(folder, homework, count) for _ in range(2)) for count in (1, 1 + ROUNDS))
        one_more = (more - first) / ROUNDS
        with running(homework, students=1, workers=1) as site:
            page, api = _when_idle(site, _by_page(site)), _when_idle(site, site.result_of)
    with on_cores(2):
        alone = _check(folder, homework, burst)
        with running(homework, students=STUDENTS, workers=2) as site:
            site.burst(8)
            served, uploads = site.burst(burst)
    checked, p99 = "`grader check`, one more", statistics.quantiles(uploads, n=100)[-1]
    return [
        Row("Upload to the result's page, idle", page, checked, one_more, 0.3, 0.1, added=True),
        Row("Upload to the result by API, idle", api, checked, one_more, 0.3, 0.1, added=True),
        Row(f"A burst of {burst:,} uploads, two cores", served, "`grader check`, as many", alone, 1.5, 1.2),
        Row("An upload in that burst, 99th percentile", p99, "none", 0, 0.5, 0.5, added=True),
    ]


def _check(folder: Path, homework: Homework, count: int) -> float:
    """Seconds that `grader check` takes for so many right submissions."""
    with tempfile.TemporaryDirectory() as files:
        paths = [Path(files, f"{number}-{homework.name}") for number in range(count)]
        for number, path in enumerate(paths):
            path.write_bytes(homework.marked(homework.solution, number))
        started = time.perf_counter()
        subprocess.run([*GRADER, "check", "--json", folder, *paths], check=True, stdout=subprocess.DEVNULL)
        return time.perf_counter() - started


def _when_idle(site: Running, hand_in: Callable[[bytes], object]) -> float:
    times = []
    for _ in range(2 + ROUNDS):
        time.sleep(0.4)
        started = time.perf_counter()
        hand_in(site.new_file())
        times.append(time.perf_counter() - started)
    return statistics.median(times[2:])


def _by_page(site: Running) -> Callable[[bytes], None]:
    """The requests that a browser makes, from the form to the page with the result."""
    with site.service.read() as session:
        key = session_key(find_person(session, "student0@example.edu"))
    app = Site(site.service).app
    browser, form = requests.Session(), f"{site.server.url}/courses/{COURSE}/assignments/{site.homework.slug}/"
    cookie = app.session_interface.get_signing_serializer(app).dumps({"_user_id": key})
    browser.cookies.set("steadfast", cookie, domain="127.0.0.1")
    [token, *_] = re.findall(r'name="csrf_token" value="(.+?)"', browser.get(form).text)

    def hand_in(source: bytes) -> None:
        page = browser.post(form, data={"csrf_token": token}, files={"file": (site.homework.name, source)})
        assert "/submissions/" in page.url, page.text
        while polled := re.search(r'data-poll="(.+?)"', page.text):
            if browser.get(site.server.url + polled[1]).status_code == 200:
                page = browser.get(page.url)

    return hand_in


if __name__ == "__main__":
    show(measure(*(kind(each) for kind, each in zip((Path, int), sys.argv[1:], strict=False))))
