"""A constraint problem as words, as pictures and as Python."""

import operator
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

from grader.checks.python._shared.notation import shown, source
from grader.checks.python._shared.program import Fault
from grader.model.report import Exhibit, Picture
from grader.model.wording import text_table
from grader.oracles.csp import CSP, Name

ARGUMENT = (
    "`csp` has `variables` (a list), `domains` and `neighbors` (dicts of lists) and `constraints(A, a, B, b)`, which "
    "says whether the neighbours A = a and B = b go together. It is not always symmetric in `a` and `b`. Variables "
    "and values are numbers or strings. You may change `csp.domains`; only your result counts."
)
MOST_DRAWN_VARIABLES, MOST_DRAWN_VALUES = 10, 10
BY_TABLE = "(A, a, B, b) not in forbidden and (B, b, A, a) not in forbidden"
SIGNS = {"≠": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq}


def fault_of_solution(name: str, csp: CSP, value: Any) -> Fault | None:
    if type(value) is not dict:
        return Fault("wrong_answer", f"`{name}` returns something that is neither a dict nor `None`.")
    why = flaw(csp, value)
    return Fault("wrong_answer", f"`{name}` returns a dict that is not a solution.", why) if why else None


def flaw(csp: CSP, assignment: Mapping[Any, Any]) -> str | None:
    """Why an assignment is no solution."""
    domains = dict(csp.domains)
    for variable, values in domains.items():
        if variable not in assignment:
            return f"`{variable!r}` has no value."
        if assignment[variable] not in values:
            return f"`{shown(assignment[variable], 60)}` is not in the domain of `{variable!r}`."
    if extra := [key for key in assignment if key not in domains]:
        return f"`{shown(extra[0], 60)}` is not a variable."
    for x, a, y, b in csp.forbidden:
        if assignment[x] == a and assignment[y] == b:
            return f"`{x!r}: {a!r}` and `{y!r}: {b!r}` do not go together."
    return None


def problem_exhibit(csp: CSP) -> Exhibit:
    lines = [f"{variable} ∈ {_set(values)}" for variable, values in csp.domains]
    lines += [_constraint(csp, x, y) for x, y in csp.edges]
    data = {
        "nodes": [str(variable) for variable, _ in csp.domains],
        "notes": {str(variable): shown(list(values), 26) for variable, values in csp.domains},
        "links": [[str(x), str(y)] for x, y in csp.edges],
    }
    picture = Picture(shape="network", data=data) if len(csp.domains) <= MOST_DRAWN_VARIABLES else None
    return Exhibit(title="The problem", text="\n".join(lines), picture=picture)


def _constraint(csp: CSP, x: Name, y: Name) -> str:
    domains = dict(csp.domains)
    pairs = list(product(domains[x], domains[y]))
    forbidden = [(a, b) for u, a, v, b in csp.forbidden if (u, v) == (x, y)]
    allowed = [pair for pair in pairs if pair not in forbidden]
    if not allowed or not forbidden:
        return f"{x} and {y} are neighbours, and {'any' if allowed else 'no'} values go together"
    for sign, holds in SIGNS.items():
        is_meaningful = sign in "≠=" or isinstance(pairs[0][0], int)
        if is_meaningful and allowed == [pair for pair in pairs if holds(*pair)]:
            return f"{x} {sign} {y}"
    return f"({x}, {y}) ∈ {_set(allowed)}" if len(allowed) < len(forbidden) else f"({x}, {y}) ∉ {_set(forbidden)}"


def _set(values: Sequence[object]) -> str:
    return "{" + shown(list(values), 200).strip("[]") + "}"


def domains_exhibit(
    csp: CSP, expected: Mapping[Name, Sequence[Name]] | None, actual: Mapping[Any, Sequence[Any]] | None
) -> Exhibit:
    """The domains before and after. None stands for a wipe-out, or for no result."""
    before = dict(csp.domains)
    stages = {"before": before, "expected": expected, "yours": actual}
    table = [["", *stages]]
    table += [
        [str(x), *("–" if stage is None else _set(stage.get(x, ())) for stage in stages.values())] for x in before
    ]
    text = text_table(table, gap=3)
    values = sorted(
        {value for values in before.values() for value in values}, key=lambda value: (str(type(value)), value)
    )

    def cell(stage: Mapping[Any, Sequence[Any]], x: Name, a: Name) -> dict[str, str]:
        is_kept = a in stage.get(x, ())
        is_wrong = stage is actual and expected is not None and is_kept != (a in expected[x])
        if is_kept:
            text, tone = str(a), "good"
        elif a in before[x]:
            text, tone = "×", "plain"
        else:
            text, tone = "", "empty"
        return {"text": text, "tone": "bad" if is_wrong else tone}

    grids = [
        {
            "title": title,
            "labels": list(map(str, before)),
            "rows": [[cell(stage, x, a) for a in values] for x in before],
        }
        for title, stage in stages.items()
        if stage is not None
    ]
    is_small = len(before) <= MOST_DRAWN_VARIABLES and len(values) <= MOST_DRAWN_VALUES
    data = {"grids": grids, "legend": {"good": "in the domain", "plain": "removed", "bad": "should be otherwise"}}
    return Exhibit(title="The domains", text=text, picture=Picture(shape="cells", data=data) if is_small else None)


def snippet(csp: CSP, rule: str | None = None) -> list[str]:
    """Defines `csp`. `rule` is its constraint as an expression, where that is shorter than the table."""
    return [
        "from types import SimpleNamespace",
        "",
        *([] if rule else [f"forbidden = {source(list(csp.forbidden))}"]),
        "csp = SimpleNamespace(",
        f"    variables={source([variable for variable, _ in csp.domains])},",
        f"    domains={source({variable: list(values) for variable, values in csp.domains})},",
        f"    neighbors={source(csp.neighbors())},",
        f"    constraints=lambda A, a, B, b: {rule or BY_TABLE},",
        ")",
    ]
