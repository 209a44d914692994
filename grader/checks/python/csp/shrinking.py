"""Simpler constraint problems that may show the same fault."""

from collections.abc import Iterator

from grader.checks.python.csp.task import Case, Task, case_of
from grader.oracles.csp import CSP, Name


def complexity(case: Case) -> tuple[int, ...]:
    csp = case.csp
    return len(csp.domains), sum(len(values) for _, values in csp.domains), len(csp.edges), len(csp.forbidden)


def simpler(task: Task, case: Case) -> Iterator[Case]:
    """Without a variable, a constraint, a value or one forbidden pair."""
    return (case_of(task, csp, case.arguments) for csp in _smaller(case.csp, case.arguments))


def _smaller(csp: CSP, kept: tuple[Name, ...]) -> Iterator[CSP]:
    domains = dict(csp.domains)
    for variable in reversed(domains):
        if len(domains) > 1 and (variable,) != kept[:1]:
            yield csp.within({other: values for other, values in domains.items() if other != variable})
    for edge in csp.edges:
        forbidden = tuple(conflict for conflict in csp.forbidden if conflict[::2] != edge)
        yield CSP(csp.domains, tuple(other for other in csp.edges if other != edge), forbidden)
    everywhere = dict.fromkeys(value for values in domains.values() for value in reversed(values))
    cuts = [{(variable, value) for variable in domains} for value in everywhere]
    cuts += [{(variable, value)} for variable, values in domains.items() for value in reversed(values)]
    for cut in cuts:
        rest = {x: [a for a in values if (x, a) not in cut] for x, values in domains.items()}
        if all(rest.values()) and kept not in cut:
            yield csp.within(rest)
    for conflict in csp.forbidden:
        yield csp._replace(forbidden=tuple(other for other in csp.forbidden if other != conflict))
