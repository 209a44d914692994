"""Collects an instructor's tests with pytest, and runs one for each case."""

from __future__ import annotations

import io
import os
import sys

import pytest

from ..program import WORK
from .decoys import GUARD

GUARD.install()

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

MAKES_MANY_CALLS = True
FOLDER = f"{WORK}/tests"
OPTIONS = (
    *("-c", os.devnull, f"--rootdir={FOLDER}", f"--confcutdir={FOLDER}", "--capture=sys", "--tb=no"),
    *("-p", "no:cacheprovider", "-p", "no:faulthandler", "--continue-on-collection-errors"),
)


class Undefined(BaseException):
    """Not an `Exception`, or a test that expects any would pass."""


class Plugin:
    def __init__(self, modules: Any, serve: Callable[[object], None]) -> None:
        self._modules, self._serve = modules, serve
        self.items: dict[str, pytest.Item] = {}
        self.errors: list[BaseException] = []
        self.has_passed = True
        self.has_served = False
        self.printed = ""

    def pytest_sessionstart(self) -> None:
        # A test file that imports a missing function still loads, and only the tests that call it fail.
        for module in self._modules:
            module.__dict__.setdefault("__getattr__", _stand_in)

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for module in self._modules:
            if module.__dict__.get("__getattr__") is _stand_in:
                del module.__dict__["__getattr__"]
        self.items = {item.nodeid.partition("::")[2]: item for item in session.items}
        self.has_served = True
        self._serve(self)
        return True

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.errors.append(excinfo.value)

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.excinfo and call.when == "collect":
            self.errors.append(call.excinfo.value.__cause__ or call.excinfo.value)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[None]) -> Generator[None, object, object]:
        report = yield
        if call.excinfo:
            self.errors.append(call.excinfo.value)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.has_passed &= report.passed
        self.printed = report.capstdout + report.capstderr


def host(modules: Any, files: dict[str, bytes], serve: Callable[[object], None]) -> None:
    os.makedirs(FOLDER, exist_ok=True)
    for name, data in files.items():
        with open(f"{FOLDER}/{name}", "wb") as file:
            file.write(data)
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    plugin = Plugin(modules, serve)
    sys.stderr = complaints = io.StringIO()
    pytest.main([*OPTIONS, f"{FOLDER}/{next(iter(files))}"], [plugin])
    if not plugin.has_served:  # a conftest.py that cannot be imported, for one
        plugin.errors.append(RuntimeError(f"pytest did not start. {complaints.getvalue().strip()[-400:]}"))
        serve(plugin)


def call(plugin: Plugin, run: tuple[str | None, str, int, int], files: object) -> object:
    """The tests' names if none is asked for. Else how the test ended, with what it said."""
    test, GUARD.opening = run[0], run[1:]
    if test is None and not plugin.errors:
        return list(plugin.items)
    if item := plugin.items.get(test or ""):
        plugin.errors.clear()
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        if plugin.has_passed and not plugin.errors:
            return ("wildcard", GUARD.wildcard) if GUARD.wildcard else ("passed", "")
    error = plugin.errors[0] if plugin.errors else AssertionError("" if item else "The test was not found.")
    for kinds, how in (
        (Undefined, "undefined"),
        ((pytest.skip.Exception, pytest.xfail.Exception), "skipped"),
        ((AssertionError, pytest.fail.Exception), "failed"),
    ):
        if isinstance(error, kinds):
            return how, str(error)[:1000]
    raise error


def _stand_in(name: str) -> object:
    if name.startswith(("__", "pytest")):
        raise AttributeError(name)

    def undefined(*arguments: object, **keywords: object) -> None:
        raise Undefined(name)

    return undefined
