"""The form of a constraint problem, and a map to try."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class CSP:
    variables: list
    domains: dict
    neighbors: dict
    constraints: Callable


AUSTRALIA = ["WA", "NT", "SA", "Q", "NSW", "V", "T"]
BORDERS = [("WA", "NT"), ("NT", "Q"), ("Q", "NSW"), ("NSW", "V")]
BORDERS += [("SA", region) for region in ("WA", "NT", "Q", "NSW", "V")]
