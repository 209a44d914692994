"""Runs another driver while the grader answers the calls of some of the program's functions."""

from __future__ import annotations

import builtins
import sys

from ..program import FOLDER
from ..wire import ask
from . import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Settings = tuple[str, object, tuple[str, ...]]
"""The other driver, its settings, and the names of the functions."""


def prepare(settings: Settings) -> None:
    if hasattr(driver := load(settings[0]), "prepare"):
        driver.prepare(settings[1])


def call(target: Any, case: object, settings: Settings) -> object:
    driver, inner_settings, names = settings
    for module in list(sys.modules.values()):
        scope = getattr(module, "__dict__", {})
        if str(scope.get("__file__")).startswith(FOLDER):
            scope.update({name: _answered(name, scope[name]) for name in names if callable(scope.get(name))})
    return load(driver).call(target, case, inner_settings)


def _answered(name: str, own: Any) -> Any:
    """`own` still gets the calls of which the assignment says nothing."""

    def answered(*arguments: object, **named: object) -> object:
        if named or (ending := ask(name, arguments)) is None:
            return own(*arguments, **named)
        how, value = ending
        if how == "raises":
            raise getattr(builtins, value, Exception)
        return iter(value) if how == "yields" else value

    return answered
