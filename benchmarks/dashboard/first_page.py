"""Times the first request of a new process, which has no grades, templates or connections in memory."""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor

from sqlalchemy import URL

from benchmarks.dashboard.course import NoQueue, Size
from benchmarks.dashboard.pages import visitors
from grader.service.context import Service
from grader.storage.database import Database
from grader.web import create_app
from grader.wiring.web import tune_garbage_collector

FIRST_PAGES = {
    "course": "/courses/large/",
    "assignment": "/courses/large/assignments/week60/overview",
    "gradebook": "/courses/large/gradebook",
}
"""Staff land on the course's page when they sign in."""


def time_first_page(url: URL, address: str, cpu: bool) -> float:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_start_and_load, url, address, cpu).result()


def _start_and_load(url: URL, address: str, cpu: bool) -> float:
    service = Service(Database(url), NoQueue())
    client = visitors(create_app(service), service, Size())["instructor"]
    service.database.close()
    tune_garbage_collector()
    clock = time.process_time if cpu else time.perf_counter
    start = clock()
    response = client.get(address)
    assert response.status_code == 200, (address, response.status)
    return clock() - start
