"""Requests that run queries, for the solution and for a program alike."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.checks.prolog._declaration import Declaration
from grader.checks.prolog.relation.plan import Batch
from grader.engines.prolog import Outcome, Reply, Session, items
from grader.model.runner import MEGABYTE

SPARE_SECONDS = 2
SLOWEST_INFERENCES_PER_SECOND = 500_000
WITHOUT_END = 1 << 60


@dataclass(frozen=True)
class Observer:
    session: Session
    database: str | None
    declaration: Declaration
    options: tuple[str, ...]

    def quick(self, batch: Batch, most: int, *, fork: bool) -> Reply:
        """The records of the first queries."""
        goal = f"grader_observe:quick({self.declaration.setting(self.options)},{most},{batch.budget},{batch.queries})"
        seconds, output = 1 + 10 * batch.work / SLOWEST_INFERENCES_PER_SECOND, 4 * MEGABYTE + 4 * batch.work
        return self.session.call(goal, self.database, cpu_seconds=seconds, output=output, fork=fork)

    def careful(self, queries: Sequence[tuple[int, str]], most: int, room: int, *more_options: str) -> list[Outcome]:
        """The outcomes of the first queries, and at least one. Each query comes with its budget."""
        setting = self.declaration.setting((*self.options, *more_options))
        asked = items(f"{budget}-{arguments}" for budget, arguments in queries)
        seconds = SPARE_SECONDS + queries[0][0] / SLOWEST_INFERENCES_PER_SECOND
        goal = f"grader_observe:careful({setting},{most},{room},{asked})"
        reply = self.session.call(goal, self.database, cpu_seconds=seconds, output=64 * MEGABYTE)
        outcomes = [Outcome.parse(record) for record in reply.records[: len(queries)]]
        # Where a fork dies without a word, the kernel has refused it memory.
        return outcomes or [Outcome.parse(reply.rest, reply.stopped or "memory")]

    def recurs(self, arguments: str) -> bool:
        """Whether a pure program's query is proved to have no end."""
        goal = f"catch(grader_recurrence:recurs({self.declaration.call},{arguments}),_,true)"
        return any(self.session.call(goal, self.database, cpu_seconds=SPARE_SECONDS).dicts())


def still_arriving(outcome: Outcome, budget: int) -> bool:
    """Whether answers were still coming when the budget ran out, even if each costs many times the one before."""
    tally = outcome.tally
    return outcome.status == "budget" and tally.answers >= 2 and tally.last > budget / 100
