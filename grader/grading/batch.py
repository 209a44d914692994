"""Many submissions at once, on every core."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass

from grader.grading.plan import Plan
from grader.grading.scoring import grade
from grader.model.errors import GraderFault
from grader.model.files import Files
from grader.model.report import Report
from grader.model.runner import Runner

# Enough to keep the others busy behind one slow submission, without holding a whole class in memory.
QUEUED_PER_WORKER = 32

Outcome = Report | GraderFault


@dataclass(frozen=True)
class Submission:
    name: str
    files: Files
    only: Collection[str] | None = None
    """The problems to grade, if not all."""


def cores() -> int:
    return len(os.sched_getaffinity(0))


def grade_all(
    plan: Plan, submissions: Iterable[Submission], runner: Runner, jobs: int = 1
) -> Iterator[tuple[Submission, Outcome]]:
    """Each submission with its report, in their order. A fault of ours on one does not stop the rest.

    More than one job forks this process, so a caller with threads of its own should keep to one.
    """
    if jobs <= 1:
        yield from ((submission, _attempt(plan, submission, runner)) for submission in submissions)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _Worker.begin, (plan, runner))
    queued: deque[tuple[Submission, Future[Outcome]]] = deque()
    try:
        for submission in submissions:
            queued.append((submission, pool.submit(_Worker.grade, submission)))
            while queued and (queued[0][1].done() or len(queued) > jobs * QUEUED_PER_WORKER):
                first, future = queued.popleft()
                yield first, future.result()
        for submission, future in queued:
            yield submission, future.result()
    except BrokenProcessPool as error:
        raise GraderFault("a grading process was killed. If memory ran out, try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _attempt(plan: Plan, submission: Submission, runner: Runner) -> Outcome:
    try:
        return grade(plan, submission.files, runner, submission.name, submission.only)
    except GraderFault as fault:
        return fault
    except Exception:
        return GraderFault(f"a bug in the grader.\n{traceback.format_exc()}")


class _Worker:
    """What a forked process keeps between submissions."""

    plan: Plan
    runner: Runner

    @classmethod
    def begin(cls, plan: Plan, runner: Runner) -> None:
        cls.plan, cls.runner = plan, runner
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, end without a traceback; sandboxes follow
        threading.Thread(target=cls.end_with_parent, daemon=True).start()

    @staticmethod
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    @classmethod
    def grade(cls, submission: Submission) -> Outcome:
        return _attempt(cls.plan, submission, cls.runner)
