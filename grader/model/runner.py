"""The `Runner` protocol, through which checks run code without knowing how it is confined."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeVar

from grader.model.files import Files

Language = Literal["prolog", "python"]
Reason = Literal["cpu", "memory", "disk", "output", "asleep"]

READY = b"ready"
"""A runtime's first line. Until it comes, whatever goes wrong is our fault."""

MEGABYTE = 1 << 20


@dataclass(frozen=True)
class Limits:
    """What one sandbox may use in its whole life."""

    process_memory: int = 1024 * MEGABYTE
    total_memory: int = 1536 * MEGABYTE
    processes: int = 24
    disk: int = 64 * MEGABYTE
    inodes: int = 4096
    sleep_seconds: float = 4
    """How long we wait while nothing in it runs or wants to."""


@dataclass(frozen=True)
class Job:
    """The language's interpreter, run with `arguments` in the empty, writable folder /work.

    `runtime` appears read-only under /runtime. A submission's files travel over the pipe instead, so that a
    sandbox can be started before they exist. Only `arguments` may spell /runtime, and nothing /work: where there
    are no namespaces, a runner puts the two folders elsewhere, side by side.
    """

    language: Language
    arguments: tuple[str, ...]
    runtime: Files
    limits: Limits = field(default_factory=Limits)


class Stopped(Exception):
    """The code in a sandbox passed a limit, and the sandbox is gone."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason: Reason = reason


Item = TypeVar("Item")

checkpoint: ContextVar[Callable[[], None]] = ContextVar("checkpoint", default=lambda: None)
"""Called often while this thread waits for a sandbox, or is `interruptible`. What it raises ends that work."""

cpu_meter: ContextVar[Callable[[float], None]] = ContextVar("cpu_meter", default=lambda seconds: None)
"""Called several times a second with the CPU time that this thread's sandboxes have taken meanwhile."""


def with_checkpoint(call: Callable[[], None]) -> AbstractContextManager[None]:
    return _set_to(checkpoint, call)


def with_cpu_meter(call: Callable[[float], None]) -> AbstractContextManager[None]:
    return _set_to(cpu_meter, call)


@contextmanager
def _set_to(variable: ContextVar[Item], value: Item) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def interruptible(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with a checkpoint before each: for long work of our own, which waits for no sandbox."""
    call = checkpoint.get()
    for item in items:
        call()
        yield item


class Process(Protocol):
    """A running sandbox, spoken to over its standard input and output.

    Its first process must only fork, and leave submitted code to its children: nothing inside can signal it,
    so its death is reported as a `GraderFault`.
    """

    def allow(self, *, cpu_seconds: float, output: int) -> None:
        """Start a new allowance of CPU time and of bytes, for everything up to the next call."""

    def send(self, data: bytes) -> None:
        """Write to its input. Raises `Stopped`."""

    def receive(self, until: bytes = b"\n") -> bytes:
        """Read up to `until`, which is dropped. Raises `Stopped`; `unread` then has what came before."""

    def unread(self) -> bytes:
        """What has arrived and was not yet returned."""

    def close(self) -> None:
        """End it and everything that it started."""


class Runner(Protocol):
    def start(self, job: Job) -> Process:
        """Return once the runtime has said `READY`. Raises `GraderFault`."""

    def version(self, language: Language) -> str:
        """The interpreter's own name for its version."""
