"""Runs a failed test once more, to tell what it put to the program and what it printed."""

from __future__ import annotations

from . import tests
from .call_log import CallLog, text_of
from .decoys import GUARD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Settings = tuple[dict[str, bytes], list[str]]
    """The test files, and the paths of the student's own files."""

LONGEST_OUTPUT = 100_000


def host(modules: Any, settings: Settings, serve: Callable[[object], None]) -> None:
    tests.host(modules, settings[0], serve)


def call(plugin: tests.Plugin, run: tuple[str, str, int, int], settings: Settings) -> object:
    """The test's parameters, its last calls, and the end of its output."""
    item, GUARD.opening = plugin.items[run[0]], run[1:]
    given = item.callspec.params if hasattr(item, "callspec") else {}
    parameters = [f"{name} = {text_of(value)}" for name, value in given.items()]
    with CallLog(settings[1]) as log:
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
    return parameters, list(log.calls), plugin.printed[-LONGEST_OUTPUT:]
