"""Binary constraint problems: their solutions, forward checking and arc consistency."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from grader.oracles.queens import is_attack

Name = int | str
"""A variable or a value."""
Domains = dict[Name, list[Name]]
Conflict = tuple[Name, Name, Name, Name]

AUSTRALIA = ("WA", "NT", "SA", "Q", "NSW", "V", "T")
AUSTRALIAS_BORDERS = (
    *(("WA", "NT"), ("NT", "Q"), ("Q", "NSW"), ("NSW", "V")),
    *(("SA", region) for region in ("WA", "NT", "Q", "NSW", "V")),
)


class CSP(NamedTuple):
    domains: tuple[tuple[Name, tuple[Name, ...]], ...]
    edges: tuple[tuple[Name, Name], ...]
    forbidden: tuple[Conflict, ...]
    """`(x, a, y, b)`: x = a and y = b do not go together. `(x, y)` is one of `edges`."""

    def neighbors(self) -> dict[Name, list[Name]]:
        found: dict[Name, list[Name]] = {variable: [] for variable, _ in self.domains}
        for x, y in self.edges:
            found[x].append(y)
            found[y].append(x)
        return found

    def conflicts(self) -> set[Conflict]:
        """`forbidden`, both ways round."""
        return {*self.forbidden, *((y, b, x, a) for x, a, y, b in self.forbidden)}

    def within(self, domains: Mapping[Name, Sequence[Name]]) -> "CSP":
        """The problem on just these variables and values."""
        return CSP(
            tuple((variable, tuple(values)) for variable, values in domains.items()),
            tuple((x, y) for x, y in self.edges if x in domains and y in domains),
            tuple((x, a, y, b) for x, a, y, b in self.forbidden if a in domains.get(x, ()) and b in domains.get(y, ())),
        )


def constrained(
    domains: Mapping[Name, Sequence[Name]],
    edges: Iterable[tuple[Name, Name]],
    allows: Callable[[Name, Name, Name, Name], bool],
) -> CSP:
    pairs = tuple(edges)
    meetings = ((x, a, y, b) for x, y in pairs for a, b in product(domains[x], domains[y]))
    forbidden = tuple(meeting for meeting in meetings if not allows(*meeting))
    return CSP(tuple((variable, tuple(values)) for variable, values in domains.items()), pairs, forbidden)


def queens(size: int, first_row: int = 0) -> CSP:
    """Variables are columns and values are rows."""
    domains: dict[Name, Sequence[Name]] = dict.fromkeys(range(size), range(first_row, first_row + size))
    return constrained(
        domains, combinations(range(size), 2), lambda x, a, y, b: not is_attack(int(y) - int(x), int(b) - int(a))
    )


def colouring(regions: Iterable[Name], borders: Iterable[tuple[Name, Name]], colours: Sequence[Name]) -> CSP:
    return constrained(dict.fromkeys(regions, colours), borders, lambda x, a, y, b: a != b)


def random_binary(domains: Mapping[Name, Sequence[Name]], density: float, tightness: float, rng: random.Random) -> CSP:
    """`density` is the share of pairs that are constrained, and `tightness` the share of values that each forbids."""
    edges = [pair for pair in combinations(domains, 2) if rng.random() < density]
    return constrained(domains, edges, lambda *_: rng.random() >= tightness)


def forward_check(csp: CSP, variable: Name, value: Name) -> Domains:
    """A domain may come out empty."""
    conflicts = csp.conflicts()
    domains = {
        other: [b for b in values if (variable, value, other, b) not in conflicts] for other, values in csp.domains
    }
    return domains | {variable: [value]}


def removals(csp: CSP) -> Iterator[tuple[Name, Name, Name]]:
    """What arc consistency removes, in a possible order: a variable, its value, and the neighbour that rules it out."""
    conflicts, neighbors = csp.conflicts(), csp.neighbors()
    domains = {variable: list(values) for variable, values in csp.domains}
    arcs = [(x, y) for x in domains for y in neighbors[x]]
    for x, y in arcs:
        lost = [a for a in domains[x] if all((x, a, y, b) in conflicts for b in domains[y])]
        for a in lost:
            domains[x].remove(a)
            yield x, a, y
        if not domains[x]:
            return
        if lost:
            arcs.extend((z, x) for z in neighbors[x] if z != y)


def arc_consistent(csp: CSP) -> Domains:
    """The largest arc-consistent domains. After a wipe-out one is empty, and the others mean nothing."""
    removed = {(variable, value) for variable, value, _ in removals(csp)}
    return {variable: [a for a in values if (variable, a) not in removed] for variable, values in csp.domains}


def solutions(csp: CSP) -> Iterator[dict[Name, Name]]:
    conflicts = csp.conflicts()

    def extend(chosen: dict[Name, Name], open_: Domains) -> Iterator[dict[Name, Name]]:
        if not open_:
            yield {variable: chosen[variable] for variable, _ in csp.domains}
            return
        x = min(open_, key=lambda variable: len(open_[variable]))
        for a in open_[x]:
            rest = {y: [b for b in values if (x, a, y, b) not in conflicts] for y, values in open_.items() if y != x}
            yield from extend(chosen | {x: a}, rest)

    return extend({}, {variable: list(values) for variable, values in csp.domains})
