"""Offers a constraint problem, and brings the result into a plain form."""

from __future__ import annotations

from itertools import islice

from ..seeding import SEEDER
from ..wire import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_DOMAIN = 10_000


class Table:
    def __init__(self, forbidden: Any) -> None:
        self._forbidden = {*forbidden, *((y, b, x, a) for x, a, y, b in forbidden)}

    def allows(self, A: object, a: object, B: object, b: object) -> bool:
        return (A, a, B, b) not in self._forbidden

    def __deepcopy__(self, memo: object) -> Table:
        return self  # it never changes, and solvers copy the whole problem at each choice


def ask_grader(A: object, a: object, B: object, b: object) -> Any:
    return ask(A, a, B, b)


class CSP:
    def __init__(self, domains: Any, edges: Any, forbidden: Any) -> None:
        self.variables = [variable for variable, _ in domains]
        self.domains = {variable: list(values) for variable, values in domains}
        self.neighbors: dict[object, list[object]] = {variable: [] for variable in self.variables}
        for x, y in edges:
            self.neighbors[x].append(y)
            self.neighbors[y].append(x)
        self.constraints = ask_grader if forbidden is None else Table(forbidden).allows


def call(function: Any, case: Any, gives_domains: bool) -> object:
    problem, arguments, seed = case
    if seed is not None:
        SEEDER.seed(seed)
    result = function(CSP(*problem), *arguments)
    if gives_domains and hasattr(result, "items"):
        return {variable: _listed(values) for variable, values in result.items()}
    return result


def _listed(values: Any) -> object:
    is_collection = hasattr(values, "__iter__") and not isinstance(values, str)
    return list(islice(values, LARGEST_DOMAIN)) if is_collection else values
