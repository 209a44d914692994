"""The solution's answers to queries."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from grader.checks.prolog._shared.budgets import LEAST_BUDGET, SLOWDOWN
from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import show
from grader.checks.prolog.relation.plan import STREAM, Case, Query
from grader.checks.prolog.relation.query_requests import QuerySender, still_arriving
from grader.engines.prolog import Outcome, items, string
from grader.engines.prolog.outcomes import SETTLED
from grader.model.errors import AuthorError

MOST_ANSWERS = 5000
"""A query with more is treated as an endless stream."""
RETRY_BUDGET = 30_000_000
BATCH = 200
HEAVY = 20_000
WORK_PER_MODE = 2_000_000
"""Once a mode's queries have cost this much, in inferences and bytes, only a few more `HEAVY` ones are asked."""
HEAVY_KEPT = 3
OPTIONAL = ("partial", "drawn")
"""Such a query is dropped if the solution raises on it or does not end."""

SOLUTION_STOPS = {
    "budget": f"does not end within {RETRY_BUDGET:,} inferences",
    "halt": "halts",
    "output": "gives an answer or a text too large to write down",
    "asleep": "waits for ever",
    "cpu": "takes too long",
}


class ReferenceSolver:
    def __init__(self, keys: Keys, reference: Reference, declaration: Declaration, database: str | None) -> None:
        inspection = reference.inspect(declaration.indicator, database, declaration.mentions)
        if not inspection.defined:
            raise AuthorError(f"The solution does not define `{declaration.shown}`.", "signature")
        if declaration.reads:
            inspection = inspection.when_fed()
        options = (*inspection.options(), *(["printing"] if keys.judges_output else []))
        self._sender = QuerySender(reference, database, declaration, options)
        self.needs_facts = inspection.given or inspection.opaque
        self.inspection = inspection
        self._batch = 1 if inspection.isolation == "fork" else BATCH
        self._keys, self._reference, self._declaration, self._database = keys, reference, declaration, database
        self.only_first = keys.answers == "first" or bool(keys.valid and not keys.judges_output)

    def cases(self, queries: Sequence[Query]) -> list[Case]:
        """Raises `AuthorError` where the solution loops or raises. The smallest queries should come first."""
        solved = list(self._solved(queries))
        general = [(query, outcome) for query, outcome in solved if any(a[0] != "[" for a in outcome.answers)]
        trials = items(f"{query.arguments}-{items(map(string, outcome.answers))}" for query, outcome in general)
        said = self._reference.ask(f"grader_judge:infinite({self._declaration.whole},{trials})", self._database)
        infinite = {query for (query, _), one in zip(general, said.dicts(), strict=True) if one["infinite"]}
        return [self._case(query, outcome, query in infinite) for query, outcome in solved]

    def _solved(self, queries: Sequence[Query]) -> Iterator[tuple[Query, Outcome]]:
        waiting = deque(queries)
        work: Counter[str] = Counter()
        heavy: Counter[str] = Counter()
        batch_size = min(self._batch, 8)
        while waiting:
            batch = list(islice(waiting, batch_size))
            outcomes = self._run(batch, LEAST_BUDGET, STREAM)
            batch_size = min(self._batch, 2 * batch_size)
            for place, (query, seen) in enumerate(zip(batch, outcomes, strict=False)):
                if place and seen.status not in (*SETTLED, "budget"):
                    break
                waiting.popleft()
                if outcome := self._settled(query, seen):
                    cost = outcome.usage.used + sum(map(len, outcome.answers))
                    work[query.mode] += cost
                    if cost > HEAVY:
                        batch_size = min(self._batch, 8)
                        heavy[query.mode] += work[query.mode] > WORK_PER_MODE
                    yield query, outcome
            if max(heavy.values(), default=0) >= HEAVY_KEPT:
                waiting = deque(q for q in waiting if heavy[q.mode] < HEAVY_KEPT or q.origin in ("written", "drawn"))

    def _run(self, queries: Sequence[Query], budget: int, room: int) -> list[Outcome]:
        most = 1 if self.only_first else MOST_ANSWERS
        return self._sender.careful([(budget, query.arguments) for query in queries], most, room)

    def _settled(self, query: Query, outcome: Outcome) -> Outcome | None:
        budget = LEAST_BUDGET
        if outcome.status == "budget" and not (still_arriving(outcome, budget) and outcome.usage.answers >= STREAM):
            if query.origin in OPTIONAL:
                return None
            budget = max(RETRY_BUDGET, self._keys.budget or 0)
            [outcome] = self._run([query], budget, STREAM)
        if outcome.status == "end" and outcome.usage.answers > STREAM:
            [outcome] = self._run([query], budget, MOST_ANSWERS)
        if outcome.status == "more" or still_arriving(outcome, budget):
            return replace(outcome, answers=outcome.answers[:STREAM], printed=outcome.printed[:STREAM], status="more")
        if outcome.status == "end" and "cyclic" not in outcome.answers:
            return outcome
        if query.origin in OPTIONAL:
            return None
        raise self._mistake(query, outcome)

    def _case(self, query: Query, outcome: Outcome, infinite: bool) -> Case:
        usage, streams = outcome.usage, outcome.status == "more"
        needed = max(SLOWDOWN * usage.first, 2 * usage.used) if streams else SLOWDOWN * usage.used
        if self._keys.duplicates == "none" and not outcome.printed:
            # Or a program that repeats itself just as the solution does would be let through.
            outcome = replace(outcome, answers=tuple(dict.fromkeys(outcome.answers)))
        used = usage.used * len(outcome.answers) // usage.answers if streams else usage.used
        return Case(query, outcome.record(), used, self._keys.budget or max(LEAST_BUDGET, needed), infinite or streams)

    def _mistake(self, query: Query, outcome: Outcome) -> AuthorError:
        if outcome.status == "error":
            what, why = "raises an error", f": {''.join(outcome.details)}"
        elif outcome.status == "end":
            what, why = "gives a cyclic term", ""
        else:
            what, why = SOLUTION_STOPS.get(outcome.status, "runs out of memory"), ""
        text = show(self._reference, self._declaration, self._database, query.arguments).one_line
        where = f" with {self._database}" if self._database else ""
        said = f"The solution {what} on `{text}`{where}{why}."
        if why.endswith("is not defined"):
            return AuthorError(f"{said} Define it, or list its file under `given` or `databases`.", "signature")
        if query.origin == "written":
            return AuthorError(f"{said} Mend the solution, or take the query out.", "queries")
        named = zip(self._declaration.names, self._declaration.modes, query.mode, strict=True)
        unbound = [f"nonvar({name})" for name, declared, mark in named if declared == "both" and mark == "-"]
        remedy = (
            f"leave such queries out with a precondition, such as `precondition: {' ; '.join(unbound)}`"
            if unbound
            else "leave such queries out with a `precondition`, narrower types or a smaller `size`"
        )
        return AuthorError(f"{said} Mend the solution, or {remedy}.", "signature")
