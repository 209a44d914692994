"""What is wrong with a student's graph, held against the true one."""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from grader.checks.python._own_states.graph import Graph, Move, Route, State, Step
from grader.checks.python._own_states.plan import Contract, Instance
from grader.checks.python._shared.notation import is_number, number, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python._spaces.estimate_trial import SLACK
from grader.engines.python.outcomes import printable
from grader.model.wording import shortened

Question = Literal["goal", "moves", "estimate", "equal"]

MOST_OWN_STATES = 12_000
"""With the student's own actions, the walk of one problem ends here."""
METHODS = {"aima": ("goal_test", "actions"), "berkeley": ("isGoalState", "getSuccessors")}


class Flaw(NamedTuple):
    fault: Fault
    question: Question
    """What to ask the program, in order to see it."""
    state: int
    expected: str
    actual: str
    other: Route | None = None
    """The way to a second state that has a part in it."""


class Judge:
    """With the course's actions, each of the student's states stands for the true one that the same actions reach."""

    def __init__(self, contract: Contract, instance: Instance, graph: Graph) -> None:
        self._contract, self._instance, self.graph = contract, instance, graph
        self._goal_test, self._successors = METHODS[contract.interface]
        self.places: dict[int, int] = {0: 0}
        """For each of the student's states, the true one. With their own actions, the state itself."""
        if contract.has_own_actions:
            self.places = {state: state for state in range(len(graph.states))}
            self.distances = {state: graph.distances[state] for state in self.places}
            return
        for state, found in enumerate(graph.states):
            right = instance.moves[self.places[state]] if state in self.places else {}
            for move in found.moves or ():
                if move.target is not None and move.label in right:
                    self.places.setdefault(move.target, right[move.label][0])
        self.distances = {state: instance.distances[place] for state, place in self.places.items()}

    def first_flaw(self, is_whole_walk: bool) -> Flaw | None:
        contract = self._contract
        is_short = is_whole_walk and len(set(self.places.values())) < len(self._instance.moves)
        flaw = None
        if contract.has_own_actions:
            flaw = next(self._cost_flaws(), None)
        elif not contract.parameters or is_short:
            flaw = next(self._formulation_flaws(), None)
            if is_short and not flaw:
                fault = Fault("missing_answer", f"`{contract.class_name}` does not reach every state.")
                flaw = Flaw(fault, "moves", 0, "a way to each state", "fewer states")
        if not contract.parameters:
            return flaw
        if flaw:
            message = f"`{contract.name}` cannot be judged, since {flaw.fault.message}"
            return flaw._replace(fault=Fault(flaw.fault.kind, message, flaw.fault.hint))
        return next(self._estimate_flaws(), None)

    def shares(self) -> Iterator[tuple[float, int]]:
        """Estimate ÷ true distance, with the state: once for each true state that is short of a goal."""
        firsts = {place: state for state, place in reversed(self.places.items())}
        for state in sorted(firsts.values()):
            if 0 < (distance := self.distances[state]) < math.inf:
                estimate = self.graph.states[state].estimate
                yield (max(0, min(1, estimate / distance)) if is_number(estimate) else 0), state

    def way_to_goal(self, state: int) -> list[str]:
        """The actions of a cheapest way, breadth first since moves may be free."""
        ways: list[tuple[int, list[str]]] = [(self.places[state], [])]
        seen = {ways[0][0]}
        distances = self.graph.distances if self._contract.has_own_actions else self._instance.distances
        for place, labels in ways:
            if distances[place] == 0:
                return labels
            for label, cost, target in self._true_moves(place):
                if target is not None and target not in seen and _same(cost + distances[target], distances[place]):
                    seen.add(target)
                    ways.append((target, [*labels, label]))
        return []

    def _true_moves(self, place: int) -> list[Move]:
        if self._contract.has_own_actions:
            return [move for move in self.graph.states[place].moves or () if move.has_cost]
        return [Move(label, cost, target) for label, (target, cost) in self._instance.moves[place].items()]

    def _formulation_flaws(self) -> Iterator[Flaw]:
        for state, place in self.places.items():
            found, is_goal = self.graph.states[state], place in self._instance.goals
            if found.is_goal != is_goal and not self._contract.parameters:
                yield Flaw(self._goal_fault(is_goal), "goal", state, str(is_goal), str(found.is_goal))
            if found.moves is not None and not is_goal:
                yield from self._move_flaws(state, found.moves, self._instance.moves[place])
            if not _same(self.distances.get(found.first_equal, self.distances[state]), self.distances[state]):
                yield self._merged_states(state, found)

    def _goal_fault(self, is_goal: bool) -> Fault:
        if is_goal:
            return Fault("missing_answer", f"`{self._goal_test}` rejects a goal.")
        return Fault("wrong_answer", f"`{self._goal_test}` accepts a state that is not a goal.")

    def _move_flaws(self, state: int, moves: list[Move], right: dict[str, tuple[int, float]]) -> Iterator[Flaw]:
        name, labels = self._successors, [move.label for move in moves]
        actions = f"the actions {in_words(list(right))}", in_words(labels)
        if right.keys() - labels:
            yield Flaw(Fault("missing_answer", f"`{name}` leaves out a move."), "moves", state, *actions)
        if labels - right.keys():
            fault = Fault("wrong_answer", f"`{name}` makes a move that the rules do not allow.")
            yield Flaw(fault, "moves", state, *actions)
        for move in moves:
            if move.label in right and not (move.has_cost and _same(move.cost, right[move.label][1])):
                yield self._wrong_cost(state, move, number(right[move.label][1]))

    def _wrong_cost(self, state: int, move: Move, expected: str) -> Flaw:
        fault = Fault("wrong_answer", f"`{self._contract.class_name}` gives a move the wrong cost.")
        return Flaw(fault, "moves", state, f"{in_words([move.label])} costs {expected}", shown(move.cost))

    def _merged_states(self, state: int, found: State) -> Flaw:
        message = f"`{self._contract.class_name}` has the same state for two situations that differ."
        hint = "A search takes equal states for one. What does a state have to remember?"
        here, there = (_cost(self.distances[each]) for each in (state, found.first_equal))
        expected = f"False: the best way on from one has {here}, and from the other {there}"
        other = self.graph.route(found.first_equal)
        return Flaw(Fault("wrong_answer", message, hint), "equal", state, expected, "True", other)

    def _cost_flaws(self) -> Iterator[Flaw]:
        """With the student's own actions, only the cost of the best way can be compared."""
        graph, name = self.graph, self._contract.class_name
        for state, found in enumerate(graph.states):
            yield from (self._wrong_cost(state, move, "0 or more") for move in found.moves or () if not move.has_cost)
        right, best = self._instance.distances[0], graph.distances[0]
        if _same(right, best):
            return
        expected = f"the best way to a goal has {_cost(right)}" if right < math.inf else "no way to a goal"
        goal: Any = 0 if best == math.inf else graph.space.way_to_goal(0, graph.distances)[-1]
        if best < right:
            fault = Fault("wrong_answer", f"`{name}` reaches a goal by a way that the rules do not allow.")
        elif graph.is_whole:
            fault = Fault("missing_answer", f"`{name}` leaves out the best way to a goal.")
        else:
            hint = "Does a state remember more than it needs to, such as the way to it?"
            message = f"`{name}` does not have the best way to a goal among its first {len(graph.states):,} states."
            fault = Fault("missing_answer", message, hint)
        actual = f"one with {_cost(best)}" if best < math.inf else "none"
        yield Flaw(fault, "goal" if best < math.inf else "moves", goal, expected, actual)

    def _estimate_flaws(self) -> Iterator[Flaw]:
        """Those nearest to a goal first, which are the easiest to see."""
        name, states = self._contract.name, self.graph.states
        ordered = sorted(self.distances, key=self.distances.__getitem__)
        for state in ordered:
            estimate, distance = states[state].estimate, self.distances[state]
            expected = f"at most {number(distance)}, the true distance" if distance < math.inf else "a number"
            if not is_number(estimate):
                fault = Fault("wrong_answer", f"`{name}` returns something that is not a number.")
                yield Flaw(fault, "estimate", state, expected, shown(estimate))
            elif estimate > distance + SLACK:
                fault = Fault("not_admissible", f"`{name}` overestimates.", "How much can one move achieve?")
                yield Flaw(fault, "estimate", state, expected, number(estimate))
        for state in ordered if self._contract.is_consistent else ():
            yield from self._steep_moves(state)

    def _steep_moves(self, state: int) -> Iterator[Flaw]:
        states = self.graph.states
        costs = {move.label: move.cost for move in self._true_moves(self.places[state])}
        for place, move in enumerate(states[state].moves or ()):
            if move.label not in costs or move.target not in self.places:
                continue
            cost = move.cost if self._contract.has_own_actions else costs[move.label]
            high, low = states[state].estimate, states[move.target].estimate
            if high > cost + low + SLACK:
                message = f"`{self._contract.name}` drops by more than a move costs."
                fault = Fault("not_consistent", message, "How much of what you count can one move change?")
                expected = f"at most {number(cost)} + {number(low)}, the estimate after {in_words([move.label])}"
                other = (*self.graph.route(state), Step(move.label, place))
                yield Flaw(fault, "estimate", state, expected, number(high), other)


def in_words(labels: list[str]) -> str:
    return printable(shortened(", ".join(labels), 300)) or "none"


def _cost(distance: float) -> str:
    return f"the cost {number(distance)}" if distance < math.inf else "no end"


def _same(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=SLACK, abs_tol=SLACK)
