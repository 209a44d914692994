"""A constraint problem with the oracle's answer."""

from typing import Literal, NamedTuple

from grader.oracles import csp as oracle
from grader.oracles.csp import CSP, Name

Task = Literal["forward_check", "arc_consistency", "solve"]


class Case(NamedTuple):
    csp: CSP
    arguments: tuple[Name, ...]
    """The variable and the value, for forward checking."""
    expected: tuple[tuple[Name, ...], ...] | None
    """For each variable its domain, or its value in one solution. None for a wipe-out, or no solution."""


def case_of(task: Task, csp: CSP, arguments: tuple[Name, ...] = ()) -> Case:
    if task == "solve":
        solution = next(oracle.solutions(csp), None)
        return Case(csp, arguments, None if solution is None else tuple((value,) for value in solution.values()))
    domains = oracle.forward_check(csp, *arguments) if task == "forward_check" else oracle.arc_consistent(csp)
    return Case(csp, arguments, tuple(map(tuple, domains.values())) if all(domains.values()) else None)
