"""One program in one sandbox."""

import marshal
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from grader.engines.python.budget import Budget, Measured
from grader.engines.python.job import job, job_with_pytest
from grader.engines.python.outcomes import FATAL, Cost, Failure, MalformedReply, Paused, read_reply
from grader.engines.python.probe import Probe
from grader.model.files import Files
from grader.model.runner import MEGABYTE, Process, Runner, Stopped
from grader.model.text import source_text

Isolation = Literal["shared", "imported", "forked"]
"""How cases are kept apart: one import for a batch, an import for each case, or a process for each case."""

IMPORT_CPU_SECONDS = 90
SPARE_CPU_SECONDS = 15
"""For a batch's imports. The sandbox ends a worker that gets round its own limits this much later."""
OUTPUT = 24 * MEGABYTE
MOST_EXCEPTIONS = 12
"""Exceptions after which the rest of a batch is not worth running."""


@dataclass(frozen=True)
class Call:
    """How cases reach the program: the runtime's driver, the name that it calls, and its settings."""

    driver: str
    name: str | None
    settings: object = None
    beside: str | None = None
    """A second name. The driver then gets a pair."""


class AdapterFile(Protocol):
    """A module that is loaded after the program, and in which a call's name is looked up."""

    @property
    def label(self) -> str: ...

    @property
    def text(self) -> str: ...


def seed_of(case: Any) -> int:
    """What the runtime's seeding.py seeds `random` with before this case."""
    return int.from_bytes(marshal.dumps(case, 2), "big") % 4_294_967_291


class Session:
    """Starts its sandbox at first need, and again whenever the program has taken it down."""

    def __init__(
        self,
        runner: Runner,
        files: Files,
        submitted: Sequence[str],
        *,
        pytest: bool = False,
        is_script: bool = False,
        adapter: AdapterFile | None = None,
        split_of: Callable[[str], int | None] = lambda name: None,
    ) -> None:
        """A script is never imported. `split_of` says of a `Class.method` how many arguments go to the constructor."""
        self.texts = {
            path: source_text(path, data) for path, data in files.items() if path.endswith(".py") or path in submitted
        }
        if adapter:
            self.texts[adapter.label] = adapter.text
        self._runner, self._split_of = runner, split_of
        self._job = job_with_pytest() if pytest else job()
        self._setup = {
            "texts": self.texts,
            "files": dict(files),
            "submitted": list(submitted),
            "adapter": adapter and adapter.label,
            "is_script": is_script,
        }
        self._process: Process | None = None
        self.broken: Failure | None = None
        """Why the program cannot be imported at all."""
        self.import_failures: list[Failure] = []
        """Top-level statements that failed. The others have run."""
        self.packages: list[str] = []
        """What can be imported besides the standard library and the program's own files."""
        self.probe: Probe | None = None
        self._open()

    def run(self, call: Call, cases: Sequence[Any], steps: int, isolation: Isolation = "imported") -> list[Any]:
        """The outcomes of `measure`, with so many steps for each case."""
        return [each.outcome for each in self.measure(call, cases, Budget.of_steps(steps), isolation)]

    def measure(
        self,
        call: Call,
        cases: Sequence[Any],
        budget: Budget,
        isolation: Isolation = "imported",
        answer: Callable[[tuple[Any, ...]], object] | None = None,
    ) -> list[Measured]:
        """The outcomes of the first cases, at least one, with their costs. Each is a plain value or a `Failure`.

        The list ends early after a case that ended its process, or after many exceptions. `answer` replies to the
        driver's questions; whatever it raises ends the sandbox and is raised here.
        """
        request = {
            **vars(call),
            "split": self._split_of(call.name) if call.name else None,
            "cases": marshal.dumps(list(cases), 4),  # the worker unpacks them, and so has no pages to copy
            "budget": budget.for_runtime(),
            "batch_seconds": budget.batch_seconds,
            "isolation": isolation,
            "most_exceptions": MOST_EXCEPTIONS,
            "asks": answer is not None,
            "probe": self.probe and self.probe.for_runtime(),
        }
        if (process := self._process or self._open()) is None:
            return [Measured(self.broken)]
        cpu_seconds = budget.cpu_seconds + SPARE_CPU_SECONDS + (budget.batch_seconds if len(cases) > 1 else 0)
        try:
            process.allow(cpu_seconds=cpu_seconds, output=OUTPUT)
            _send(process, request)
            while (line := process.receive()).startswith(b"?") and answer:
                _send(process, answer(_of_type(tuple, read_reply(line[1:]))))
            return _outcomes(_of_type(list, read_reply(line)), len(cases))
        except (Stopped, MalformedReply) as end:
            self.close()
            cause = end.reason if isinstance(end, Stopped) else "crash"
        except BaseException:
            self.close()
            raise
        if cause == "cpu":
            return [Measured(Failure("slow"), cpu_seconds=cpu_seconds)]
        if len(cases) == 1:
            return [Measured(Failure(cause))]
        return self._rerun_in_parts(call, cases, budget, isolation)

    def _rerun_in_parts(
        self, call: Call, cases: Sequence[object], budget: Budget, isolation: Isolation
    ) -> list[Measured]:
        """The sandbox died and lost the batch. Rerun it in growing parts to find the case that caused that."""
        results: list[Measured] = []
        while len(results) < len(cases):
            part = cases[len(results) :][: max(1, min(len(results), len(cases) // 2))]
            results += (more := self.measure(call, part, budget, isolation))
            if len(more) < len(part) or isinstance(more[-1].outcome, Failure):
                break
        return results

    def close(self) -> None:
        if self._process:
            self._process.close()
            self._process = None

    def _open(self) -> Process | None:
        if self.broken:
            return None
        self._process = process = self._runner.start(self._job)
        try:
            process.allow(cpu_seconds=IMPORT_CPU_SECONDS, output=MEGABYTE)
            _send(process, self._setup)
            if syntax_errors := _failures(process.receive()):
                self.broken = syntax_errors[0]
            else:
                self.packages = [_of_type(str, name) for name in _of_type(list, read_reply(process.receive()))]
                self.import_failures = _failures(process.receive())
                if any(failure.cause == "abandoned" for failure in self.import_failures):
                    self.broken = self.import_failures[0]
        except Stopped as stopped:
            self.broken = Failure(stopped.reason)
        except MalformedReply:
            self.broken = Failure("crash")
        except BaseException:
            self.close()
            raise
        if self.broken:
            self.close()
        return self._process


def _send(process: Process, message: Any) -> None:
    data = marshal.dumps(message, 4)
    process.send(len(data).to_bytes(4, "big") + data)


def _of_type(kind: type, value: Any) -> Any:
    if type(value) is not kind:
        raise MalformedReply
    return value


def _failures(line: bytes) -> list[Failure]:
    return [_of_type(Failure, failure) for failure in _of_type(list, read_reply(line))]


def _outcomes(reply: list[Any], asked: int) -> list[Measured]:
    """The reply ends with how the worker ended, which is the next case's outcome if nothing else explains it."""
    if not reply:
        raise MalformedReply
    results: list[Measured] = []
    cost = free = Cost(0, 0)
    for item in reply[:-1]:
        if type(item) is Cost:
            cost = item
        elif type(item) is not Paused:
            results.append(Measured(item, cost.steps, cost.cpu_seconds, cost.trace))
            cost = free
        elif results:
            return results[:asked]
    last = results[-1].outcome if results else None
    if len(results) < asked and not (isinstance(last, Failure) and last.cause in FATAL):
        results.append(Measured(_of_type(Failure, reply[-1])))
    return results[:asked]
