"""Spreads work over the machine's cores."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from grader.model.errors import GraderFault

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough to keep the others busy behind one slow submission, without holding a whole class in memory.
QUEUED_PER_JOB = 32

_work: Callable[[Any], Any]
"""The function that a forked process runs. It is inherited, so the plan behind it is never pickled."""


def cores() -> int:
    return len(os.sched_getaffinity(0))


def in_order(work: Callable[[Item], Result], items: Iterable[Item], jobs: int) -> Iterator[tuple[Item, Result]]:
    """Each item with its result. More than one job forks, so a caller with threads of its own should keep to one."""
    if jobs <= 1:
        yield from ((item, work(item)) for item in items)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _begin, (work,))
    queued: deque[tuple[Item, Future[Result]]] = deque()
    try:
        for item in items:
            queued.append((item, pool.submit(_do, item)))
            while queued and (queued[0][1].done() or len(queued) > jobs * QUEUED_PER_JOB):
                first, future = queued.popleft()
                yield first, future.result()
        for item, future in queued:
            yield item, future.result()
    except BrokenProcessPool as error:
        raise GraderFault("a grading process was killed. If memory ran out, try fewer --jobs.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _begin(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, end without a traceback; its sandboxes follow
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def _do(item: Any) -> Any:
    return _work(item)
