"""The result of one query, and the results of a problem so far."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from grader.checks.prolog.relation.answer_comparison import Judgement
from grader.checks.prolog.relation.plan import FAILS, Case, DatabaseCases
from grader.engines.prolog import Outcome
from grader.engines.prolog.outcomes import FIELD

SUCCEEDS = re.compile(rf"(?:{FIELD}>)?{FIELD}(?:\[\]|v\(\[V0(?:,V\d+)*\]\)){FIELD}\.(?:end|more)")


@dataclass(frozen=True)
class CaseResult:
    db_cases: DatabaseCases
    case: Case
    """With the budget that it was given."""
    outcome: Outcome
    judgement: Judgement
    alone: bool
    """It was the first query of a fresh fork, so no other can have caused its fault."""


@dataclass
class Progress:
    """What the runs of one problem have found so far."""

    results: list[CaseResult] = field(default_factory=list)
    """Those with a fault or a repeated answer."""
    stopped: dict[str, float] = field(default_factory=dict)
    """The modes in which a query passed a limit, and the most that each can still earn."""
    records: set[str] = field(default_factory=set)
    ended: defaultdict[str | None, list[Case]] = field(default_factory=lambda: defaultdict(list))
    """By database, the cases that gave all the answers that count."""
    first_only: defaultdict[str | None, list[Case]] = field(default_factory=lambda: defaultdict(list))
    """Those that were run only for a first answer, after a loop in their mode."""
    cases: int = 0
    left_out: int = 0

    def is_constant(self) -> bool:
        """Whether the program always failed, or always succeeded and bound nothing."""
        return self.records == {FAILS} or all(SUCCEEDS.fullmatch(record) for record in self.records)
