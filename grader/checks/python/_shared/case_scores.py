"""Scores each case of a faulty program, for partial credit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from grader.checks._credit import CaseScore, Tally
from grader.checks.python._shared.budgets import is_stopped
from grader.checks.python._shared.notation import source
from grader.engines.python import Failure

if TYPE_CHECKING:
    from grader.checks.python._shared.examiner import Trial

Case = TypeVar("Case")

MOST_CONSTANTS = 2


def commonest(values: Iterable[Any]) -> list[Any]:
    """The values that a constant answer would do best with."""
    written = [(source(value), value) for value in values if not isinstance(value, Failure)]
    by_text = dict(written)
    return [by_text[text] for text, _ in Counter(text for text, _ in written).most_common(MOST_CONSTANTS)]


def tally_of(trial: Trial[Case], cases: Sequence[Case], outcomes: Mapping[int, Any]) -> Tally:
    """`outcomes` are by case index. A case without one is not right, unless the program is only slow."""
    stubs = list(trial.stubs(cases, list(outcomes.values())))
    for answers in stubs:
        trial.preview(cases, answers)
    loops = any(isinstance(outcome, Failure) and outcome.is_endless for outcome in outcomes.values())
    is_spared = not loops and 2 * len(outcomes) > len(cases)

    def scored(number: int, case: Case) -> CaseScore:
        right_stubs = frozenset(key for key, answers in enumerate(stubs) if trial.is_right(case, answers[number]))
        if number in outcomes:
            outcome = outcomes[number]
            return CaseScore(int(trial.is_right(case, outcome)), right_stubs, is_untried=is_stopped(outcome))
        return CaseScore(None) if is_spared else CaseScore(0, right_stubs, is_untried=True)

    is_stub = any(all(answers[number] == outcome for number, outcome in outcomes.items()) for answers in stubs)
    return Tally([scored(*each) for each in enumerate(cases)], trial.case_noun, is_stub and len(outcomes) > 1)
