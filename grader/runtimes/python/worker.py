"""The process in which submitted code runs. It writes one line of JSON for each case."""

from __future__ import annotations

import marshal
import os
from time import perf_counter

from . import failure, methods
from .call_budget import BudgetEnforcer
from .line_coverage import Coverage
from .program import FOLDER
from .seeding import SEEDER
from .wire import encode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

    from .call_budget import Budget
    from .instrumentation import Source
    from .program import Program

RESULTS = 202
"""A file and not a pipe: what is written survives the worker, and wakes nobody."""

IMPORT_BUDGET = (60_000_000, 10, 30_000_000, 4.5)
IMPORT_BUDGET_AFTER_A_LOOP = (30_000_000, 3, 5_000_000, 0.75)
IMPORT_BUDGET_OF_A_PATCH = (2_000_000, 0.5, 200_000, 0.2)
"""An edit may send the code that tries a program out into a loop."""
NOTABLE_STEPS, NOTABLE_SECONDS = 1000, 0.005
"""The cost of a cheaper case is not reported."""
FORK_SECONDS = 0.001
"""About what a fork costs."""
CHECK_SECONDS = 0.002
"""A batch's CPU time is read only this often, since that takes a system call."""


class Worker:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._enforcer = BudgetEnforcer(program.sources, self._report_stop)
        self._preloaded: list[ModuleType] | None = None
        self._import_budget: Budget = IMPORT_BUDGET
        self._steps_left: int | None = None
        """Of a batch with a probe."""
        self._import_cost = (0, 0.0)
        """The steps and seconds that the next case of such a batch reports with its own."""
        self._coverage: Coverage | None = None

    def preload(self) -> None:
        """Import the program here and now, once for all the forks that follow."""
        self._begin()
        self._preloaded = self._load()
        self._program.keep_layout()
        self._enforcer.stop_timer()

    def try_import(self, loops_so_far: int) -> None:
        """Import the program, writing `[file, line]` before each top-level statement and `null` after it."""

        def watch(source: Source, line: int, run: Callable[[], None]) -> None:
            self._write(f"{encode([source.path, line])}\n".encode())
            try:
                run()
            except BaseException as error:
                if isinstance(error, MemoryError | RecursionError):
                    self._end_with(error)
                self._write(failure.of_exception(error, self._program))
                raise
            finally:
                self._write(b"null\n")

        self._program.watcher = watch
        self._begin()
        self._import_budget = IMPORT_BUDGET_AFTER_A_LOOP if loops_so_far else IMPORT_BUDGET
        self._load()

    def run(self, request: dict[str, Any], driver: Any) -> None:
        """A driver with `host` finds the target itself, and has the cases run from inside its own machinery.

        One with `Script` runs the program itself, so nothing is imported for it.
        """
        self._begin()
        if request["probe"]:
            self._take_probe(hasattr(driver, "MAKES_MANY_CALLS"), *request["probe"])
        if hasattr(driver, "host"):
            modules = self._load()
            self._enforcer.allow(IMPORT_BUDGET)
            driver.host(modules, request["settings"], lambda target: self._run_cases(request, driver, lambda: target))
        elif hasattr(driver, "Script"):
            script = driver.Script(self._program, self._enforcer.stop)
            self._run_cases(request, driver, lambda: script)
        else:
            self._run_cases(request, driver, lambda: self._targets(request))

    def _take_probe(
        self, by_call: bool, steps: int, patch: tuple[str, int, int, str] | None, traced: tuple[str, ...]
    ) -> None:
        self._steps_left = steps
        if patch:
            self._program.source(patch[0]).patch(*patch[1:])
            self._preloaded, self._import_budget = None, IMPORT_BUDGET_OF_A_PATCH
        if traced:
            self._coverage = Coverage([f"{FOLDER}/{path}" for path in traced], by_call)

    def _run_cases(self, request: dict[str, Any], driver: Any, fresh_target: Callable[[], object]) -> None:
        """`isolation` is `shared` (one import), `imported` (one for each case) or `forked` (a process for each)."""
        isolation = request["isolation"]
        if isolation == "imported" and self._preloaded is not None:
            isolation = "forked"
        exceptions_left: int = request["most_exceptions"]
        importing = checked = 0.0
        deadline = _cpu_seconds() + request["batch_seconds"]
        for number, case in enumerate(marshal.loads(request["cases"])):
            if number == 0 or isolation == "imported":
                began = perf_counter()
                target = fresh_target()
                importing += perf_counter() - began
                if isolation == "imported" and importing > (number + 20) * FORK_SECONDS:
                    isolation = "forked"  # as fresh, and for this program cheaper
                if isolation == "forked":
                    self._program.keep_layout()
            run = self._run_forked if isolation == "forked" else self._run_case
            exceptions_left -= not run(driver, target, case, request)
            self._import_cost = (0, 0.0)
            is_spent = self._steps_left is not None and self._steps_left <= 0
            if (now := perf_counter()) > checked + CHECK_SECONDS:
                checked, is_spent = now, is_spent or _cpu_seconds() > deadline
            if exceptions_left == 0 or is_spent:
                self._write(b'{"paused":null}\n')
                return

    def _targets(self, request: dict[str, Any]) -> object:
        modules = self._load()
        target = self._target(modules, request["name"], request["split"])
        return (target, self._target(modules, request["beside"], None)) if request["beside"] else target

    def _target(self, modules: list[ModuleType], name: str | None, split: int | None) -> object:
        if name is None:
            return modules
        if self._program.adapter:
            modules = modules[-1:]
        name, _, method = name.partition(".")
        owners = [found for module in modules if callable(found := module.__dict__.get(name))]
        if owners and not method:
            return owners[0]
        if owners and callable(getattr(owners[0], method, None)):
            return methods.as_function(owners[0], method, split)
        others = _methods(name, owners[0]) if owners else _callables(modules)
        self._write(failure.describe("undefined", " ".join(others)))
        os._exit(0)

    def _begin(self) -> None:
        os.chdir(FOLDER)
        self._enforcer.allow(IMPORT_BUDGET)
        self._enforcer.start_timer()

    def _load(self) -> list[ModuleType]:
        if self._preloaded is not None:
            return self._preloaded
        self._enforcer.allow(self._import_budget)
        SEEDER.before_import()
        modules = self._program.load()
        if self._steps_left is not None:
            self._import_cost = self._enforcer.steps_taken(), self._enforcer.seconds_taken()
        return modules

    def _run_case(self, driver: Any, target: object, case: object, request: dict[str, Any]) -> bool:
        """Run one case and write its outcome. True if it gave a result."""
        SEEDER.before_case(case)
        self._enforcer.allow(request["budget"])
        if self._coverage:
            self._coverage.start()
        try:
            result = encode(driver.call(target, case, request["settings"]))
        except MemoryError as error:
            self._end_with(error)
        except BaseException as error:
            self._write(self._cost() + failure.of_exception(error, self._program))
            return False
        self._write(self._cost() + f"{result}\n".encode())
        return True

    def _run_forked(self, driver: Any, target: object, case: object, request: dict[str, Any]) -> bool:
        had_result, had_failure = 101, 102
        self._enforcer.allow(IMPORT_BUDGET)
        self._program.lay_out()
        os.chdir(FOLDER)
        if (child := os.fork()) == 0:
            self._enforcer.start_timer()
            os._exit(had_result if self._run_case(driver, target, case, request) else had_failure)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status < 0:
            os.kill(os.getpid(), -status)
        if status not in (had_result, had_failure):
            os._exit(0)
        return status == had_result

    def _cost(self) -> bytes:
        """The line that goes before a case's outcome, or nothing if the case was cheap."""
        steps, seconds = self._enforcer.steps_taken(), self._enforcer.seconds_taken()
        if self._steps_left is not None:
            steps, seconds = steps + self._import_cost[0], seconds + self._import_cost[1]
            self._steps_left -= steps
        elif steps < NOTABLE_STEPS and seconds < NOTABLE_SECONDS:
            return b""
        trace = b"," + self._coverage.stop() if self._coverage else b""
        return b'{"cost":[%d,%.4f%s]}\n' % (steps, seconds, trace)

    def _report_stop(self, cause: str, is_stuck: bool) -> None:
        self._write(self._cost() + failure.of_limit(cause, is_stuck, self._program))

    def _end_with(self, error: BaseException) -> Any:
        try:
            self._write(failure.of_exception(error, self._program))
        except MemoryError:
            self._write(b'{"failure":["memory","",[]]}\n')
        os._exit(0)

    def _write(self, line: bytes) -> None:
        os.write(RESULTS, line)


def _cpu_seconds() -> float:
    """Of this process and the forks that it has waited for."""
    return sum(os.times()[:4])


def _methods(name: str, owner: object) -> list[str]:
    """The first entry, `Class.`, tells the grader that the class itself is there."""
    return [f"{name}.", *(f"{name}.{method}" for method in dir(owner) if not method.startswith("__"))]


def _callables(modules: list[ModuleType]) -> list[str]:
    return [str(name) for module in modules for name, value in module.__dict__.items() if callable(value)]
