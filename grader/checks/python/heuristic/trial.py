"""A heuristic on a built-in or an author's space that takes more than the state, such as `h(state, problem)`."""

from typing import Any

from grader.checks.python._shared.notation import source
from grader.checks.python._spaces.estimate_trial import NODE, EstimateTrial, heuristic_call
from grader.checks.python._spaces.plan import Case, SpacePlan
from grader.engines.python import Call


class ParametersTrial(EstimateTrial):
    """In a maze, the goal and the walls move from the state to the problem, if the heuristic can reach them there."""

    def __init__(self, plan: SpacePlan, name: str, parameters: tuple[str, ...], budget: int | None) -> None:
        self._parameters = parameters
        self._is_split = plan.space == "maze" and is_told_goal(parameters)
        if self._is_split:
            self._problems = list(dict.fromkeys(case.state[1:] for case in plan.cases))
        else:
            self._problems = [(goal, None) for goal in _goals(plan)]
        self._numbers = {problem: number for number, problem in enumerate(self._problems)} if self._is_split else {}
        super().__init__(plan, name, Call("estimate", name, (parameters, self._problems)), budget)

    def sent(self, case: Case) -> tuple[Any, int]:
        return (case.state[0], self._numbers[case.state[1:]]) if self._is_split else (case.state, case.level)

    def query(self, case: Case) -> str:
        return heuristic_call(self.name, self._parameters, source(self.sent(case)[0]))

    def snippet(self, *cases: Case) -> list[str]:
        goal, walls = self._problems[self.sent(cases[0])[1]]
        lines = [NODE] if "node" in self._parameters else []
        if is_told_goal(self._parameters):
            test = "in" if isinstance(goal, list) else "=="
            lines += [
                "from types import SimpleNamespace",
                f"problem = SimpleNamespace(goal={source(goal)}, walls={source(walls)}, heuristicInfo={{}})",
                f"problem.goal_test = problem.isGoalState = lambda state: state {test} problem.goal",
            ]
        return [*lines, *(f"print({self.query(case)})" for case in cases)]


def is_told_goal(parameters: tuple[str, ...]) -> bool:
    return "problem" in parameters or "goal" in parameters


def _goals(plan: SpacePlan) -> list[Any]:
    """For each level its goal; or a list of goals for each, if any has several."""
    goals: list[list[Any]] = [[] for _ in plan.levels]
    for case in plan.cases:
        if case.distance == 0 and plan.spaces[case.level].is_goal(case.state):
            goals[case.level].append(case.state)
    return [each[0] for each in goals] if all(len(each) == 1 for each in goals) else goals
