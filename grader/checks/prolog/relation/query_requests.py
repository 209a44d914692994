"""Requests that run queries, for the solution and for a program alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.checks.prolog._shared.budgets import SHORT_BACKSTOP, SLOWEST_INFERENCES_PER_SECOND, cpu_seconds
from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog.relation.plan import Batch
from grader.engines.prolog import Outcome, Reply, Session, items
from grader.model.runner import MEGABYTE

ALL_ANSWERS = 1 << 60
RECURRENCE_SECONDS = 0.5
"""Some fifty times what the search for a repeated call takes, unless its terms are huge."""


@dataclass(frozen=True)
class QuerySender:
    session: Session
    database: str | None
    declaration: Declaration
    options: tuple[str, ...]

    def quick(self, batch: Batch, most: int, *, fork: bool) -> Reply:
        """The records of the first queries."""
        setting = self.declaration.setting((*self.options, f"backstop({SHORT_BACKSTOP})") if fork else self.options)
        goal = f"grader_observe:quick({setting},{most},{batch.budget},{batch.queries})"
        seconds, output = 1 + 10 * batch.work / SLOWEST_INFERENCES_PER_SECOND, 4 * MEGABYTE + 4 * batch.work
        return self.session.call(goal, self.database, cpu_seconds=seconds, output=output, fork=fork)

    def careful(
        self, queries: Sequence[tuple[int, str]], most: int, room: int, *more_options: str, seconds: float | None = None
    ) -> list[Outcome]:
        """The outcomes of the first queries, and at least one. Each query comes with its budget."""
        setting = self.declaration.setting((*self.options, *more_options))
        asked = items(f"{budget}-{arguments}" for budget, arguments in queries)
        goal = f"grader_observe:careful({setting},{most},{room},{asked})"
        seconds = seconds or cpu_seconds(queries[0][0])
        reply = self.session.call(goal, self.database, cpu_seconds=seconds, output=64 * MEGABYTE)
        outcomes = [Outcome.parse(record) for record in reply.records[: len(queries)]]
        # Where a fork dies without a word, the kernel has refused it memory.
        return outcomes or [Outcome.parse(reply.rest, reply.stopped or "memory")]

    def recurs(self, arguments: str) -> Literal["proved", "seen"] | None:
        """Whether a pure program's query repeats a call, and whether that proves it endless."""
        goal = f"catch(grader_recurrence:recurs({self.declaration.call},{arguments}),_,true)"
        for said in self.session.call(goal, self.database, cpu_seconds=RECURRENCE_SECONDS).dicts():
            return "proved" if said.get("proved") else "seen"
        return None


def still_arriving(outcome: Outcome, budget: int) -> bool:
    """Whether answers were still coming when the budget ran out, even if each costs many times the one before."""
    usage = outcome.usage
    return outcome.status == "budget" and usage.answers >= 2 and usage.last > budget / 100
