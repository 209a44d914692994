"""Runs a relation's cases in a quick batch or on their own budgets. `student_run` chooses between them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from grader.checks.prolog._shared.budgets import Budgeter, cpu_seconds
from grader.checks.prolog._shared.sessions import Inspection, Program
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import FAILS, STREAM, Batch, Case, DatabaseCases
from grader.checks.prolog.relation.query_requests import ALL_ANSWERS, QuerySender, still_arriving
from grader.engines.prolog import Outcome

LEAST_ROOM = 300


class CaseRunner:
    def __init__(
        self, keys: Keys, program: Program, db_cases: DatabaseCases, inspection: Inspection, budgeter: Budgeter
    ) -> None:
        options = (*inspection.options(db_cases.declaration.forbid), *(["printing"] if keys.judges_output else []))
        self._sender = QuerySender(program, db_cases.database, db_cases.declaration, options)
        self._keys, self._program, self._db_cases, self._budgeter = keys, program, db_cases, budgeter
        self._pure = inspection.pure
        self._room = max(LEAST_ROOM, 2 * db_cases.most)
        self._recurrences: dict[str, Literal["proved", "seen"] | None] = {}

    def quickly(self, batch: Batch, *, only_first: bool) -> list[str]:
        """The records of the first cases, run on a small budget. One that passes it is the last."""
        fork = not self._pure or bool(self._sender.options) or self._program.lost_a_slot
        reply = self._sender.quick(batch, 1 if only_first else self._db_cases.most, fork=fork)
        self._program.lost_a_slot |= bool(reply.stopped)
        return reply.records[: len(batch.expected)]

    def carefully(self, cases: Sequence[Case], budgets: Sequence[int], most: int) -> list[Outcome]:
        """The outcomes of the first cases, and at least one. One that passes a limit is the last."""
        first = cases[0]
        sender = self._sender
        if len(cases) == 1:
            sender = replace(sender, options=tuple(option for option in sender.options if option != "undo"))
        seconds = cpu_seconds(first.budget, budgets[0] if budgets[0] > first.budget else 0)
        options = [f"backstop({self._budgeter.backstop})"]
        if self._pure:
            options.append("roomy")
        queries = [(budget, case.query.arguments) for case, budget in zip(cases, budgets, strict=True)]
        seen = sender.careful(queries, most, self._room, *options, seconds=seconds)
        if seen[0].status == "cpu" and not seen[0].usage.milliseconds:  # it was killed before it could say
            seen[0] = replace(seen[0], usage=seen[0].usage._replace(milliseconds=int(1000 * seconds)))
        return [self._marked_if_truncated(*each) for each in zip(cases, budgets, seen, strict=False)]

    def start_of_proved_loop(self, case: Case, most: int) -> Outcome | None:
        """A short run of a query that cannot end. A loop that unifies on its way back takes seconds to use a budget."""
        if self.loop_sign(case, most) != "proved":
            return None
        [seen] = self._sender.careful([(Batch.of([case]).budget, case.query.arguments)], most, self._room, "brief")
        # A right first answer that came later would still earn half.
        settled = seen.answers or case.expected == FAILS
        return seen if seen.status == "budget" and settled else None

    def loop_sign(self, case: Case, most: int) -> str | None:
        """Whether the query repeats a call. That proves a loop only if all its answers are wanted."""
        if not self._pure:
            return None
        arguments = case.query.arguments
        if arguments not in self._recurrences:
            self._recurrences[arguments] = self._sender.recurs(arguments)
        found = self._recurrences[arguments]
        return "seen" if found and most != ALL_ANSWERS else found

    def most_answers(self, case: Case, only_first: bool) -> int:
        if only_first or self._keys.answers == "first":
            return 1
        return STREAM if self._may_stream(case) else ALL_ANSWERS

    def _may_stream(self, case: Case) -> bool:
        return case.infinite or self._keys.answers == "some"

    def _marked_if_truncated(self, case: Case, budget: int, outcome: Outcome) -> Outcome:
        """Set the status to `more` if the run stopped collecting answers, and that is no fault."""
        streams = self._may_stream(case) and still_arriving(outcome, budget)
        overflowed = outcome.status == "end" and len(outcome.answers) >= 2 * self._room
        return replace(outcome, status="more") if streams or overflowed else outcome
