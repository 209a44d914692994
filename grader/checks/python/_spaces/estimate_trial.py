"""Judges one estimate against its state's true distance."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import call, is_number, number, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python._spaces.built_in import STATES
from grader.checks.python._spaces.notation import move_in_words, states_exhibit
from grader.checks.python._spaces.plan import Case, SpacePlan
from grader.engines.python import Call, Failure
from grader.model.report import Exhibit

SLACK = 1e-9
NODE = "from types import SimpleNamespace as Node"
"""The line that a snippet needs in order to make a node."""


def heuristic_call(name: str, parameters: Sequence[str], state: str) -> str:
    """As Python, where `problem` is defined."""
    written = {"state": state, "node": f"Node(state={state})", "problem": "problem", "goal": "problem.goal"}
    return f"{name}({', '.join(written[each] for each in parameters)})"


class EstimateTrial(Trial[Case]):
    isolation = "shared"  # a heuristic may well fill a table as it goes
    case_noun = "states"

    def __init__(self, plan: SpacePlan, name: str, call: Call, budget: int | None) -> None:
        super().__init__(name, call, budget)
        self.plan = plan
        self._is_drawn = plan.space in STATES
        hint = "How many attacks can one move remove?" if plan.space.startswith("queens") else None
        self._too_high = Fault("not_admissible", f"`{name}` overestimates.", hint or "How much can one move achieve?")

    def sent(self, case: Case) -> object:
        return (case.state,)

    def fault(self, case: Case, value: Any) -> Fault | None:
        if not is_number(value):
            return Fault("wrong_answer", f"`{self.name}` returns something that is not a number.")
        return self._too_high if value > case.distance + SLACK else None

    def stubs(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> Iterable[Sequence[Any]]:
        """None: 0 is a right estimate of every state, and it is strength that tells it from a good one."""
        return ()

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        exhibits = self.pictured("The state", [("", case.state)])
        if not isinstance(outcome, Failure) and is_number(outcome) and math.isfinite(case.distance):
            exhibits = self._way_to_goal(case)
        return Evidence(
            query=self.query(case),
            expected=f"at most {number(case.distance)}, the true distance" if math.isfinite(case.distance) else None,
            actual=number(outcome) if is_number(outcome) else shown(outcome),
            exhibits=exhibits,
            snippet=self.snippet(case),
        )

    def query(self, case: Case) -> str:
        if self.plan.space == "maze":
            return f"{self.name}(({case.state[0]}, {case.state[1]}, walls))"
        return call(self.name, case.state)

    def snippet(self, *cases: Case) -> list[str]:
        return [f"print({call(self.name, case.state)})" for case in cases]

    def pictured(self, title: str, states: list[tuple[str, Any]]) -> list[Exhibit]:
        return [states_exhibit(self.plan.space, title, states)] if self._is_drawn else []

    def move(self, before: Any, after: Any) -> str:
        return move_in_words(self.plan.space, before, after)

    def _way_to_goal(self, case: Case) -> list[Exhibit]:
        way = self.plan.spaces[case.level].way_to_goal(case.state, self.plan.levels[case.level].distances)
        if len(way) == 1:
            return self.pictured("This state is a goal", [("", case.state)])
        moves = "\n".join(f"{n}. {self.move(*pair)}" for n, pair in enumerate(pairwise(way), start=1))
        ends = self.pictured("The state, and the nearest goal", [("the state", way[0]), ("the goal", way[-1])])
        return [*ends, Exhibit(title="The way there", text=moves)]
