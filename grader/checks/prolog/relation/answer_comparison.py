"""Compares a program's answers to a query with the solution's: by text, or else by meaning (judge.pl)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from grader.checks.base import Bench
from grader.checks.prolog._shared.messages import stop_kind
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog._shared.student_syntax import spelt_as
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.output_goal import refused_outputs
from grader.checks.prolog.relation.plan import Case, DatabaseCases
from grader.engines.prolog import Outcome, items, string

KINDS = (
    "wrong_answer",
    "missing_answer",
    "wrong_output",
    "wrong_order",
    "duplicate_answer",
    "no_termination",
    "too_slow",
    "error",
    "forbidden",
)
"""In the order in which the findings of one query are given."""

Trial = tuple[Case, Outcome]


class Witness(NamedTuple):
    """The index of an answer, and the instance of it that is at fault."""

    place: int = 0
    values: str = ""


class Comparison(NamedTuple):
    wrong: Witness | None = None
    missing: Witness | None = None
    repeated: Witness | None = None
    duplicate: Witness | None = None
    misplaced: Witness | None = None
    all_missing: Witness | None = None
    """An answer is missing, and those that were given are all optional."""


@dataclass(frozen=True)
class Judgement:
    faults: dict[str, Witness]
    first_right: bool
    repeated: Witness | None

    @property
    def credit(self) -> float:
        if not self.faults:
            return 1
        return 0.5 if self.first_right else 0


class Judge:
    """Finds the faults in outcomes. One that ends with `more` was stopped by us, which is no fault in itself."""

    def __init__(self, keys: Keys, bench: Bench, db_cases: DatabaseCases) -> None:
        self._keys, self._bench, self._db_cases = keys, bench, db_cases

    def judgements(self, trials: Sequence[Trial]) -> list[Judgement]:
        expected = [Outcome.parse(case.expected) for case, _ in trials]
        trials = [(case, self._respelt(outcome, own)) for own, (case, outcome) in zip(expected, trials, strict=True)]
        found = [self._by_text(own, outcome) for own, (_, outcome) in zip(expected, trials, strict=True)]
        hard = [(*trials[n], expected[n]) for n, comparison in enumerate(found) if comparison is None]
        by_meaning = iter(self._by_meaning(hard) if hard else ())
        return [
            self._judgement(outcome, comparison or next(by_meaning), misprint)
            for (_, outcome), comparison, misprint in zip(trials, found, self._misprints(expected, trials), strict=True)
        ]

    def _misprints(self, expected: Sequence[Outcome], trials: Sequence[Trial]) -> list[Witness | None]:
        if self._keys.output_goal:
            places = refused_outputs(self._bench, self._db_cases, trials)
            return [None if place is None else Witness(place) for place in places]
        return [self._misprinted(own, outcome) for own, (_, outcome) in zip(expected, trials, strict=True)]

    def _respelt(self, actual: Outcome, expected: Outcome) -> Outcome:
        return replace(actual, answers=spelt_as(expected.answers, actual.answers, self._bench, self._db_cases.database))

    def _by_text(self, expected: Outcome, actual: Outcome) -> Comparison | None:
        """Ground answers are equal when their texts are, which spares most programs the reference engine."""
        keys = self._keys
        if not actual.answers and (actual.status != "end" or not expected.answers):
            return Comparison()
        if keys.valid or not self._db_cases.declaration.exact:
            return None
        if not all(answer.startswith("[") for answer in (*expected.answers, *actual.answers)):
            return None
        allowed, given = Counter(expected.answers), Counter[str]()
        if expected.status == "more" and (keys.answers == "ordered" or any(a not in allowed for a in actual.answers)):
            return None

        wrong = missing = repeated = duplicate = misplaced = None
        for place, answer in enumerate(actual.answers):
            given[answer] += 1
            if answer not in allowed:
                wrong = wrong or Witness(place, answer)
            elif given[answer] > 1:
                repeated = repeated or Witness(place, answer)
                if given[answer] > self._most_times(expected, allowed, answer):
                    duplicate = duplicate or Witness(place, answer)
        if actual.status == "end" and (keys.answers in ("all", "ordered") or not given):
            missing = next((Witness(n, answer) for n, answer in enumerate(expected.answers) if not given[answer]), None)
        if keys.answers == "ordered":
            theirs, own = [a for a in allowed if a in given], [a for a in given if a in allowed]
            early = next((answer for answer, due in zip(own, theirs, strict=True) if answer != due), None)
            misplaced = Witness(actual.answers.index(early), early) if early else None
            if not misplaced and own and actual.answers[0] == own[0] != expected.answers[0]:
                misplaced = Witness(0, own[0])
        if keys.optional and (wrong or missing or misplaced or keys.answers == "some"):
            return None
        return Comparison(wrong, missing, repeated, duplicate, misplaced)

    def _most_times(self, expected: Outcome, allowed: Counter[str], answer: str) -> float:
        if self._keys.duplicates == "none":
            return 1
        unknown = expected.status == "more" and len(allowed) < len(expected.answers)
        return float("inf") if unknown or self._keys.duplicates == "allowed" else allowed[answer]

    def _by_meaning(self, trials: Sequence[tuple[Case, Outcome, Outcome]]) -> list[Comparison]:
        written = items(
            f"trial({case.query.arguments},{items(map(string, expected.answers))},{_truth(expected.status == 'more')},"
            f"{items(map(string, actual.answers))},{_truth(actual.status == 'end')})"
            for case, actual, expected in trials
        )
        rules = f"rules({self._keys.answers},{self._keys.duplicates})"
        goal = f"grader_judge:judge({self._db_cases.declaration.whole},{rules},{written})"
        reply = self._bench.tool(Reference).ask(goal, self._db_cases.database)
        return [Comparison(**{key: fault and Witness(*fault) for key, fault in said.items()}) for said in reply.dicts()]

    def _judgement(self, actual: Outcome, found: Comparison, misprinted: Witness | None) -> Judgement:
        if self._keys.output_goal and misprinted and found.wrong and misprinted.place == found.wrong.place:
            misprinted = None  # the goal was asked about values that are wrong
        early = (found.wrong, found.misplaced, misprinted)
        has_answer = bool(actual.answers) and not found.all_missing
        first_right = has_answer and not any(witness and witness.place == 0 for witness in early)
        # An answer that only seems early because the one before it is missing is one fault, not two.
        explained = found.missing and found.misplaced and found.missing.place == found.misplaced.place == 0
        faults = {
            "wrong_answer": found.wrong,
            "missing_answer": found.missing,
            "wrong_output": misprinted,
            "wrong_order": None if explained else found.misplaced,
            "duplicate_answer": found.duplicate,
        }
        if actual.status not in ("end", "more"):
            faults[stop_kind(actual.status)] = Witness(len(actual.answers))
        return Judgement({kind: witness for kind, witness in faults.items() if witness}, first_right, found.repeated)

    def _misprinted(self, expected: Outcome, actual: Outcome) -> Witness | None:
        if not expected.printed or not actual.printed:
            return None
        theirs, own = tidy("".join(expected.printed)), tidy("".join(actual.printed))
        may_be_shorter = actual.status != "end" or self._keys.answers == "some"
        if own == theirs or (may_be_shorter and own == tidy("".join(expected.printed[: len(actual.printed)]))):
            return None
        if expected.status == "more" and theirs == tidy("".join(actual.printed[: len(expected.printed)])):
            return None
        return Witness(0 if tidy(actual.printed[0]) != tidy(expected.printed[0]) else len(actual.printed))


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()


def _truth(value: bool) -> str:
    return str(value).lower()
