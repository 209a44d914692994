"""Prometheus metrics. They are read from the database, so any web process speaks for the whole installation."""

from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select

from grader.service.context import Service
from grader.service.queue.status import queue_state
from grader.storage.tables.submissions import Run, Submission

BUCKETS = (0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0)


class Metrics(Collector):
    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        yield from self._queue()
        yield from self._totals()

    def _queue(self) -> Iterator[Metric]:
        state = queue_state(self._service)
        jobs = GaugeMetricFamily("grader_jobs", "Jobs that are not done.", labels=["state"])
        counts = {
            "waiting": state.waiting,
            "background": state.background,
            "running": state.running,
            "failed": state.failed,
        }
        for name, count in counts.items():
            jobs.add_metric([name], count)
        yield jobs
        yield GaugeMetricFamily("grader_workers", "Workers that answer.", sum(each.answering for each in state.workers))
        wait = state.longest_wait.total_seconds()
        yield GaugeMetricFamily("grader_longest_wait_seconds", "The longest wait of anyone's first job.", wait)
        yield GaugeMetricFamily("grader_queue_stalled", "1 while the queue's page warns.", int(bool(state.warning)))

    def _totals(self) -> Iterator[Metric]:
        with self._service.read() as session:
            submissions = session.scalars(select(func.count()).select_from(Submission)).one()
            within = [func.count().filter(Run.seconds <= bound) for bound in BUCKETS]
            seconds, *counts = session.execute(select(func.sum(Run.seconds), *within, func.count())).one()
        yield CounterMetricFamily("grader_submissions", "Accepted uploads.", submissions)
        buckets = list(zip([*map(str, BUCKETS), "+Inf"], counts, strict=True))
        yield HistogramMetricFamily("grader_run_seconds", "Time spent grading.", buckets, seconds or 0)
