"""Judges a move by what it is worth, so that every best move is right."""

from collections.abc import Iterable, Sequence
from typing import Any

from grader.checks._floats import NOISE, Closeness
from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import is_number, number, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python.game import examples, notation, snippet
from grader.checks.python.game.rules import FORMS
from grader.checks.python.game.shrinking import simpler_trees
from grader.checks.python.game.task import Case, Task, depth_passed
from grader.engines.python import Call
from grader.model.wording import first_lines, listed

MOST_MOVES_NAMED = 6
ABSENT = object()
"""The part of a result that the task does not ask for."""


class GameTrial(Trial[Case]):
    case_noun = "positions"
    may_leave_out = True

    def __init__(self, task: Task, budget: int | None, texts: list[str], authors_cases: Sequence[Case] = ()) -> None:
        """`texts` are the program's files. `authors_cases` are all that may be asked, if the game is an author's."""
        self.task, self.texts = task, texts
        self._authors_cases = {(case.start, case.depth): case for case in authors_cases}
        self._closeness = Closeness(absolute=NOISE * max(1, *map(abs, task.scores)))
        positions = None
        if authors_cases and task.interface != "plain":
            positions = snippet.table(authors_cases[0], range(len(authors_cases[0].game.positions)))
        settings = (task.interface, task.is_class, task.arguments, snippet.aliases(task.interface, texts), positions)
        super().__init__(task.name, Call("game", task.name, settings), budget)

    def sent(self, case: Case, is_remote: bool = False) -> object:
        """With `is_remote`, all that is sent of a final score is whether it is a win."""
        start, positions = case.position.state, None
        if self.task.interface == "plain":
            start = notation.plain_state(case)
        elif case.tree is not None:
            positions = snippet.table(case, range(len(case.game.positions)))
        if positions and is_remote:
            positions |= {state: (row[0], int(row[1] > 0), {}) for state, row in positions.items() if not row[2]}
        viewer = self.task.viewer(case)
        return positions, start, case.position.agent, depth_passed(case), case.players, viewer, is_remote

    def example(self, case: Case) -> object:
        return case.tree and examples.written(case.tree, case)

    def fault(self, case: Case, value: Any) -> Fault | None:
        if (parts := self._parts(value)) is None:
            return Fault(
                "wrong_answer", f"`{self.name}` does not return {FORMS[self.task.returns]}.", _no_return(value)
            )
        move, worth = parts
        return self._fault_of_move(case, move) or self._fault_of_value(case, worth)

    def _parts(self, result: Any) -> tuple[Any, Any] | None:
        """The move and the value."""
        if self.task.returns in ("move", "value"):
            return (result, ABSENT) if self.task.returns == "move" else (ABSENT, result)
        if type(result) not in (tuple, list) or len(result) != 2:
            return None
        first, second = result
        return (first, second) if self.task.returns == "move_and_value" else (second, first)

    def _fault_of_move(self, case: Case, move: Any) -> Fault | None:
        if move is ABSENT or move in self._best_moves(case):
            return None
        if not case.position.moves:
            return Fault("wrong_answer", f"`{self.name}` returns a move when the game is over.")
        if any(move == legal for legal, _ in case.position.moves):
            return Fault("not_optimal", f"`{self.name}` chooses a move that is not the best.")
        hint = None
        if move is None:
            hint = "It gave `None`. Is a move chosen even when every move is bad, and is it handed back?"
        elif type(move) in (tuple, list) and any(legal in move for legal, _ in case.position.moves):
            hint = "The move is in there. Return it alone."
        elif is_number(move) and self._closeness.accepts(case.value, move):
            hint = "This is the value of the best move. Which move has it?"
        return Fault("wrong_answer", f"`{self.name}` returns something that is not a legal move.", hint)

    def _fault_of_value(self, case: Case, worth: Any) -> Fault | None:
        if worth is ABSENT or (is_number(worth) and self._closeness.accepts(self._value(case), worth)):
            return None
        return Fault("wrong_answer", f"`{self.name}` returns a wrong value.", _no_return(worth))

    def _value(self, case: Case) -> float:
        return 0 - case.value if self.task.viewer(case) else case.value

    def _best_moves(self, case: Case) -> list[Any]:
        if not case.position.moves:
            return [None]
        return [move for move, value in case.move_values() if self._closeness.accepts(case.value, value)]

    def stubs(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> Iterable[Sequence[Any]]:
        """Also the first move and the last, with the state's own score."""
        yield from super().stubs(cases, outcomes)
        for index in (0, -1):
            positions = (case.position for case in cases)
            yield [self._result(each.moves[index][0] if each.moves else None, each.score) for each in positions]

    def _result(self, move: Any, value: float) -> Any:
        forms = {"move": move, "value": value, "value_and_move": (value, move), "move_and_value": (move, value)}
        return forms[self.task.returns]

    def hint(self, case: Case, fault: Fault) -> str | None:
        if fault.hint or case.tree is None or fault.kind not in ("not_optimal", "wrong_answer"):
            return fault.hint
        positions = case.game.positions
        choosers = {position.agent for position in positions[1:] if len(position.moves) > 1}
        if len(case.players) > self.task.agents[0]:
            return (
                f"There are {len(case.players)} agents here. Who moves after agent 1, and when does the depth change?"
            )
        if len(positions) > case.size:
            return "The game goes on past the depth limit here. At which states does your search stop?"
        if all(position.score < 0 for position in positions if not position.moves):
            return "Every score is negative here. What does the best value so far start at?"
        if self.task.algorithm == "expectimax" and choosers - {0}:
            return "An opponent has a choice here. What is a state worth if each of its moves is equally likely?"
        if self.task.algorithm == "alpha_beta" and choosers:
            return "When may a search be cut off? What it returns then is only a bound, and may tie with the best."
        if case.position.agent != 0:
            return f"It is the turn of {case.players[case.position.agent]} here. Which scores does that player prefer?"
        return None

    def simpler(self, case: Case) -> Iterable[Case]:
        if case.tree is not None:
            return simpler_trees(self.task, case)
        near = ((start, depth) for start in case.reached(len(case.players)) for depth in self.task.depths)
        asked = (self._authors_cases[question] for question in near if question in self._authors_cases)
        return sorted((each for each in asked if each.size < case.size), key=lambda each: each.size)

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        move, _ = self._parts(outcome) or (ABSENT, ABSENT)
        best, marks, actual = self._best_moves(case), {}, shown(outcome)
        for index, (legal, value) in enumerate(case.move_values()):
            marks[index] = ["expected"] if legal in best else []
            if legal == move:
                marks[index].append("actual")
                actual += _worth(case, value)
        return Evidence(
            query=notation.query(self.task, case),
            expected=self._expected(case),
            actual=actual,
            exhibits=[notation.tree_exhibit(self.task, case, marks)],
            snippet=snippet.lines(self.task, case, self.texts, prints_scores=False),
        )

    def _expected(self, case: Case) -> str:
        value = self._value(case)
        value = int(value) if value % 1 == 0 else value
        results = dict.fromkeys(shown(self._result(move, value)) for move in self._best_moves(case))
        text = listed(first_lines(list(results), MOST_MOVES_NAMED), "or")
        if self.task.returns == "move":
            return text + _worth(case, case.value) if case.position.moves else text
        return f"{text}   (for {case.players[case.position.agent]})" if self.task.viewer(case) else text


def _worth(case: Case, value: float) -> str:
    whose = f" to {case.players[0]}" if case.position.agent else ""
    return f"   (a move worth {number(value)}{whose})"


def _no_return(value: object) -> str | None:
    return "It gave `None`. Does every path end in a `return`?" if value is None else None
