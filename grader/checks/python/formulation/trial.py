"""Judges a problem class's moves, goal test and estimate on one state."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import shown, source
from grader.checks.python._shared.program import Fault
from grader.checks.python._spaces.built_in import STATES
from grader.checks.python._spaces.estimate_trial import NODE, EstimateTrial
from grader.checks.python._spaces.notation import move_in_words, states_exhibit
from grader.checks.python._spaces.plan import Case, SpacePlan
from grader.engines.python import Call, Failure
from grader.model.report import Exhibit
from grader.model.wording import counted


class ProblemClass(NamedTuple):
    """The student's class, and the form in which it gets states."""

    plan: SpacePlan
    name: str
    as_lists: bool

    def call(self, method: str) -> Call:
        return Call("formulation", self.name, (method, self.as_lists))

    def sent(self, case: Case) -> tuple[Any, Any]:
        return self.plan.origins[case.level][case.number], case.state

    def written(self, state: Any) -> str:
        return source(list(state) if self.as_lists and type(state) is tuple else state)

    def brief(self, state: Any) -> str:
        return "state" if len(written := self.written(state)) > 80 else written

    def made(self, case: Case) -> str:
        return f"problem = {self.name}({self.written(self.sent(case)[0])})"

    def pictured(self, title: str, *states: tuple[str, Any]) -> list[Exhibit]:
        return [states_exhibit(self.plan.space, title, states)] if self.plan.space in STATES else []


class MoveFault(NamedTuple):
    fault: Fault
    expected: str
    actual: str
    neighbor: Any = None
    """A state of the space to draw beside the case's."""


class MoveTrial(Trial[Case]):
    isolation = "shared"
    largest_batch = 2000
    case_noun = "states"
    may_leave_out = True

    def __init__(self, problem_class: ProblemClass, budget: int | None) -> None:
        super().__init__(problem_class.name, problem_class.call("result"), budget)
        self._problem_class = problem_class

    def sent(self, case: Case) -> object:
        return self._problem_class.sent(case)

    def fault(self, case: Case, value: Any) -> Fault | None:
        return next((flaw.fault for flaw in self._flaws(case, value)), None)

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        problem_class = self._problem_class
        flaw = None if isinstance(outcome, Failure) else next(self._flaws(case, outcome))
        other = [] if flaw is None or flaw.neighbor is None else [("the other", flaw.neighbor)]
        return Evidence(
            query=f"problem.actions({problem_class.brief(case.state)})",
            expected=flaw and flaw.expected,
            actual=flaw and flaw.actual,
            exhibits=problem_class.pictured("The states" if other else "The state", ("this state", case.state), *other),
            snippet=[
                problem_class.made(case),
                f"list(problem.actions({problem_class.written(problem_class.sent(case)[0])}))  # a search begins there",
                f"state = {problem_class.written(case.state)}",
                "for action in list(problem.actions(state)):",
                "    print(action, problem.result(state, action), 'from', state)",
            ],
        )

    def _flaws(self, case: Case, moves: Any) -> Iterator[MoveFault]:
        space = self._problem_class.plan.spaces[case.level]
        right = [successor for successor, _ in space.moves(case.state)]
        if type(moves) is not list or not all(type(move) is tuple and len(move) == 3 for move in moves):
            moves = []
        found = []
        for action, successor, changed in moves:
            if changed is not None:
                hint = "A search goes on using a state after it has asked for a successor. Make a copy first."
                fault = Fault("changed_argument", "`result` changes the state that it is given.", hint)
                yield MoveFault(
                    fault, f"the state is still {self._problem_class.brief(case.state)}", f"it is {shown(changed)}"
                )
            found.append(tuple(successor) if self._problem_class.as_lists and type(successor) is list else successor)
            if found[-1] not in right:
                yield self._extra_move(case, action, found[-1], len(right))
        for successor in right:
            if successor not in found:
                move = move_in_words(self._problem_class.plan.space, case.state, successor)
                fault = Fault("missing_answer", "`actions` and `result` leave out a move.")
                actual = f"none among its {counted(len(moves), 'action')}"
                yield MoveFault(fault, f"an action to {move}", actual, successor)

    def _extra_move(self, case: Case, action: Any, successor: Any, legal: int) -> MoveFault:
        space = self._problem_class.plan.spaces[case.level]
        try:
            neighbor = space.states[space.numbers[successor]]
        except (KeyError, TypeError):
            neighbor = None
        message, hint = "`actions` and `result` make a move that the rules do not allow.", None
        if successor == case.state:
            neighbor, hint = None, "This action leaves the state as it is, so it is not a move."
        elif type(successor) is not type(case.state):
            message = f"`result` returns something that is not a {type(case.state).__name__}."
            hint = "A search keeps states in a set, and compares them with one another."
        expected = f"one of the {counted(legal, 'state')} that a move leads to"
        return MoveFault(
            Fault("wrong_answer", message, hint), expected, f"{shown(successor)}, by {shown(action)}", neighbor
        )


class GoalTrial(Trial[Case]):
    isolation = "shared"
    case_noun = "states"
    may_leave_out = True

    def __init__(self, problem_class: ProblemClass, budget: int | None) -> None:
        super().__init__(problem_class.name, problem_class.call("goal_test"), budget)
        self._problem_class = problem_class

    def sent(self, case: Case) -> object:
        return self._problem_class.sent(case)

    def fault(self, case: Case, value: Any) -> Fault | None:
        if value is (is_goal := self._is_goal(case)):
            return None
        if is_goal:
            return Fault("missing_answer", "`goal_test` rejects a goal.")
        return Fault("wrong_answer", "`goal_test` accepts a state that is not a goal.")

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        problem_class = self._problem_class
        return Evidence(
            query=f"problem.goal_test({problem_class.brief(case.state)})",
            expected=str(self._is_goal(case)),
            actual=shown(outcome),
            exhibits=problem_class.pictured("The state", ("", case.state)),
            snippet=[problem_class.made(case), f"print(problem.goal_test({problem_class.written(case.state)}))"],
        )

    def _is_goal(self, case: Case) -> bool:
        return case.distance == 0 and self._problem_class.plan.spaces[case.level].is_goal(case.state)


class MethodEstimateTrial(EstimateTrial):
    def __init__(self, problem_class: ProblemClass, budget: int | None) -> None:
        super().__init__(problem_class.plan, f"{problem_class.name}.h", problem_class.call("h"), budget)
        self._problem_class = problem_class

    def sent(self, case: Case) -> object:
        return self._problem_class.sent(case)

    def query(self, case: Case) -> str:
        return f"problem.h(Node({self._problem_class.brief(case.state)}))"

    def snippet(self, *cases: Case) -> list[str]:
        calls = (f"print(problem.h(Node(state={self._problem_class.written(case.state)})))" for case in cases)
        return [NODE, self._problem_class.made(cases[0]), *calls]
