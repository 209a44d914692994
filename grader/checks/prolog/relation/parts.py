"""The queries that belong to one of a relation's `parts`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from grader.checks._parts import PartKeys
from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.compiling import check_valid, declaration_for
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import Case, DatabaseCases, RelationPlan, queries_in
from grader.engines.prolog import items
from grader.model.errors import AuthorError

FEW_CASES = 20


def every_case(plan: RelationPlan) -> Iterator[tuple[DatabaseCases, Case]]:
    """In the order in which `part_cases` counts them."""
    return ((db_cases, case) for db_cases in plan.per_database for case in (*db_cases.cases, *db_cases.drawn))


def keys_of_part(keys: Keys, part: PartKeys) -> dict[str, object]:
    """Those that differ from the whole problem's."""
    changed: dict[str, object] = {"parts": {}, "require": []}
    if part.when and keys.precondition:
        changed["precondition"] = f"\\+ \\+ ({_bare(keys.precondition)}\n), ({_bare(part.when)}\n)"
    elif part.when:
        changed["precondition"] = part.when
    if part.valid:
        answers = "first" if keys.answers == "first" else "some"
        changed |= {"valid": part.valid, "answers": answers, "duplicates": "allowed"}
    return changed


def members(keys: Keys, plan: RelationPlan, bench: Bench, part: PartKeys) -> list[int]:
    """The indexes of the part's cases. Raises `AuthorError`."""
    own = keys.model_copy(update={**keys_of_part(keys, part), "precondition": part.when})
    admitted = set()
    for db_cases in plan.per_database:
        cases, database = [*db_cases.cases, *db_cases.drawn], db_cases.database
        try:
            declaration = declaration_for(own, bench, database)
            goal = f"grader_generate:admit({declaration.whole},[],{items(case.query.arguments for case in cases)})"
            texts = {query.arguments for query in queries_in(bench.tool(Reference).ask(goal, database), {})}
        except AuthorError as error:
            raise AuthorError(str(error).replace("The precondition", "`when`"), "parts") from None
        admitted |= {(database, text) for text in texts}
        if part.valid:
            cases = [case for case in db_cases.cases if case.query.arguments in texts]
            check_valid(own, bench, _with_cases(db_cases, cases, [], declaration=declaration))
    places = ((db_cases.database, case.query.arguments) for db_cases, case in every_case(plan))
    return [index for index, place in enumerate(places) if place in admitted]


def plan_of_part(keys: Keys, plan: RelationPlan, name: str, bench: Bench) -> RelationPlan:
    """`keys` are the part's. With few basic queries, it takes some of its drawn ones as basic."""
    every = list(every_case(plan))
    chosen = [every[index] for index in plan.part_cases[name]]
    per_database = []
    for db_cases in plan.per_database:
        if cases := [case for own, case in chosen if own is db_cases]:
            basic = max(FEW_CASES, sum(case.query.origin != "drawn" for case in cases))
            declaration = declaration_for(keys, bench, db_cases.database, db_cases.closeness)
            per_database.append(_with_cases(db_cases, cases[:basic], cases[basic:], declaration=declaration))
    counts = Counter(case.query.mode for _, case in chosen)
    modes = {key: mode.model_copy(update={"cases": counts[key]}) for key, mode in plan.modes.items() if counts[key]}
    return plan.model_copy(update={"per_database": per_database, "modes": modes})


def _with_cases(db_cases: DatabaseCases, cases: list[Case], drawn: list[Case], **changed: Any) -> DatabaseCases:
    """Made anew, since a copy would keep the cached batches."""
    fields = {key: getattr(db_cases, key) for key in DatabaseCases.model_fields}
    return DatabaseCases(**fields | {"cases": cases, "drawn": drawn} | changed)


def _bare(goal: str) -> str:
    return goal.strip().removesuffix(".")
