"""The queue's page, metrics and the health check."""

import pytest
from prometheus_client.parser import text_string_to_metric_families

from grader.service.queue import execute, retries
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.worker_loop import WorkerLoop
from tests.fixtures.campus import grade_queued
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import Site, soup, words

QUEUE = "/courses/class/queue"


@pytest.fixture
def pages(service):
    return Site(service)


def metrics(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}


def test_the_page_warns_of_no_workers_and_of_a_stall(quick, service, pages):
    tom, shift = pages.client(quick.person("tom", "ta")), WorkerLoop(service, "lazy", prove=lambda: None)
    quick.submit("ada")
    assert "No worker is running" in words(tom.get(QUEUE))
    shift.beat()
    assert "lazy Idle" in words(tom.get(QUEUE))
    assert metrics(tom)["grader_queue_stalled",] == 0

    service.now.advance(minutes=2)
    assert "lazy Not answering" in words(tom.get(QUEUE))
    shift.beat()
    assert "The queue has stalled" in words(tom.get(QUEUE))
    assert metrics(tom)["grader_queue_stalled",] == 1
    grade_queued(service)
    assert "stalled" not in words(tom.get(QUEUE))


def test_staff_retry_a_failed_job_and_students_cannot(quick, service, pages):
    quick.submit("ada")
    for _ in range(retries.MOST_FAULTS):
        service.now.advance(seconds=10)
        execute.store_outcome(service, execute.next_job(service, "test"), RuntimeError("<b>bold</b>"))
    tom, ada = pages.client(quick.person("tom", "ta")), pages.client(quick.person("ada"))
    assert "RuntimeError: <b>bold</b>" in words(tom.get(QUEUE))
    assert tom.get(soup(tom.get(QUEUE)).tbody.a["href"]).status_code == 200
    retry = soup(tom.get(QUEUE)).main.form["action"]
    assert (ada.get(QUEUE).status_code, ada.post(retry).status_code) == (403, 403)
    assert "No job has failed" in words(tom.post(retry, follow_redirects=True))
    assert metrics(tom)["grader_jobs", "waiting"] == 1


@on_both_databases
def test_metrics_count_what_happened(quick, service, pages):
    quick.submit("ada")
    grade_queued(service)
    quick.submit("ada")
    with service.write() as session:
        next_year = service.now().replace(year=2027)
        enqueue_job(session, service.now(), "compare", {}, course_id=None, not_before=next_year)
    service.now.advance(seconds=7)
    assert {
        ("grader_submissions_total",): 2,
        ("grader_run_seconds_count",): 1,
        ("grader_jobs", "waiting"): 1,
        ("grader_jobs", "background"): 0,
        ("grader_longest_wait_seconds",): 7,
    }.items() <= metrics(pages.client()).items()


def test_metrics_can_need_a_token(pages):
    pages.app.config["METRICS_TOKEN"] = "sixteen-letters!"
    sent = ({}, {"Authorization": "Bearer wröng"}, {"Authorization": "Bearer sixteen-letters!"})
    assert [pages.client().get("/metrics", headers=each).status_code for each in sent] == [401, 401, 200]


def test_health_follows_the_database(new_service, new_postgresql, postgres):
    service = new_service(new_postgresql())
    client = Site(service).client()
    postgres.stop()
    try:
        assert client.get("/healthz").status_code == 503
    finally:
        postgres.start()
    assert client.get("/healthz").status_code == 200
    service.database.close()
