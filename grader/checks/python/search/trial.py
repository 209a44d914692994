"""Judges a path by following it."""

from collections.abc import Iterator
from typing import Any

from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.further_cases import LIMIT_HINT
from grader.checks.python._shared.notation import number, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python.search import notation
from grader.checks.python.search.large_graphs import LargeCase
from grader.checks.python.search.shrinking import complexity, variations
from grader.checks.python.search.task import Case, Task
from grader.engines.python import Call
from grader.model.wording import counted
from grader.oracles.graphs import Graph, Move, best_path, cheapest_paths, with_lowered_estimates


class SearchTrial(Trial[Case | LargeCase]):
    quick_steps = 10_000
    case_noun = "graphs"
    may_leave_out = True

    def __init__(self, task: Task, budget: int | None, asks_costs: bool) -> None:
        super().__init__(task.function, Call("search", task.function, (task.interface, bool(task.heuristic))), budget)
        self.task, self.asks_costs = task, asks_costs

    def sent(self, case: Case | LargeCase) -> object:
        return tuple(case.graph)

    def actions(self, value: Any) -> list[Any] | None:
        """The path in a result, if it has the interface's form."""
        if self.task.interface == "aima":
            value = value[1] if type(value) is tuple and len(value) == 2 else None
        return list(value) if type(value) in (list, tuple) else None

    def fault(self, case: Case | LargeCase, value: Any) -> Fault | None:
        graph, best = case.graph, case.best
        actions = self.actions(value)
        if (
            value is None
            or value is False
            or (value in ([], ()) and (actions is None or graph.start not in graph.goals))
        ):
            return None if best is None else self._no_path(graph)
        if actions is None:
            form = "a list of actions" if self.task.interface == "berkeley" else "a `Node`"
            return Fault("invalid_path", f"`{self.name}` returns something that is not {form}.")
        taken = follow(graph, actions)
        end = taken[-1][0] if taken else graph.start
        if len(taken) < len(actions):
            return self._illegal(graph, actions, len(taken), end)
        if end not in graph.goals or best is None:
            hint = "What does it return when the frontier runs out?" if best is None else None
            return Fault("invalid_path", f"`{self.name}` returns a path that does not end at a goal.", hint)
        if self.task.guarantee == "shortest" and len(taken) > best:
            hint = "In what order are states expanded, and which path to a state is kept?"
            return Fault("not_optimal", f"`{self.name}` returns a path that is not the shortest.", hint)
        if self.task.guarantee == "cheapest" and sum([cost for _, _, cost in taken]) > best:
            hint = "When is a state's cheapest path known for certain, and what happens if a cheaper one turns up?"
            return Fault("not_optimal", f"`{self.name}` returns a path that is not the cheapest.", hint)
        return None

    def _no_path(self, graph: Graph) -> Fault:
        hint = "The start is a goal, so the path has no actions." if graph.start in graph.goals else None
        return Fault("missing_answer", f"`{self.name}` finds no path where there is one.", hint)

    def _illegal(self, graph: Graph, actions: list[Any], legal: int, state: str) -> Fault:
        hint = None
        if all(type(action) is str and action in graph.moves for action in actions):
            hint = "These are states. The path is made of the actions between them."
        elif len(actions) > 1 and len(follow(graph, actions[::-1])) == len(actions):
            hint = "The path can be followed if it is read backwards."
        message = f"`{self.name}` returns a path that cannot be followed."
        return Fault("invalid_path", message, hint or f"`{state}` has no action `{shown(actions[legal], 60)}`.")

    def hint(self, case: Case | LargeCase, fault: Fault) -> str | None:
        if isinstance(case, LargeCase):
            return LIMIT_HINT
        graph = case.graph
        if fault.kind == "no_termination" and not fault.hint:
            if any(state in cheapest_paths(graph._replace(start=to)) for state, (to, _, _) in graph.edges()):
                return "This graph has a cycle. What keeps the search from going round it for ever?"
            return "What does it do when the frontier runs out?" if case.best is None else None
        if fault.kind != "not_optimal" or self.task.guarantee != "cheapest":
            return fault.hint
        if graph.estimates and with_lowered_estimates("consistent", graph) != graph:
            return "These estimates are not consistent. Can a state that was expanded be reached more cheaply later?"
        if any(graph.estimates.values()):
            return "The estimates matter here. What exactly goes into a path's priority, and what into its cost?"
        if any(len({to for to, _, _ in moves}) < len(moves) for moves in graph.moves.values()):
            return f"Two edges join the same states. {fault.hint}"
        return fault.hint

    def simpler(self, case: Case | LargeCase) -> Iterator[Case]:
        if isinstance(case, LargeCase):
            return
        limit = complexity(case.graph)
        for graph in variations(case.graph):
            if complexity(graph) < limit and (simpler := self.task.case(graph)):
                yield simpler

    def evidence(self, case: Case | LargeCase, outcome: Any) -> Evidence:
        if isinstance(case, LargeCase):
            return self._large_evidence(case, outcome)
        graph = case.graph
        best = best_path(self.task.measured(graph))
        right = follow(graph, list(best[1])) if best else None
        actions = self.actions(outcome)
        taken = follow(graph, actions or [])
        expected = "no path: None, False or []" if right is None else self._described(graph, right)
        if right and self.task.guarantee == "any":
            expected = f"a path such as {expected}"
        is_path = actions is not None and len(taken) == len(actions)
        is_node = actions is not None and self.task.interface == "aima"
        return Evidence(
            query=notation.query(self.task, graph),
            expected=expected,
            actual=self._described(graph, taken) if is_path else shown(actions if is_node else outcome),
            exhibits=[notation.graph_exhibit(graph, right or [], taken)],
            snippet=[*notation.problem_lines(self.task, graph, self.asks_costs), *notation.call_lines(self.task)],
        )

    def _large_evidence(self, case: LargeCase, outcome: Any) -> Evidence:
        estimates = ["estimates = dict.fromkeys(moves, 0)"] if case.graph.estimates else []
        problem = notation.class_lines(self.task, case.graph, self.asks_costs)
        return Evidence(
            query=f"{self.task.call_text()}  # on {case.words}",
            expected=f"the path of {counted(case.best, 'action')}",
            actual=shown(self.actions(outcome) or outcome),
            snippet=["", *case.definition, *estimates, *problem, *notation.call_lines(self.task)],
        )

    def _described(self, graph: Graph, path: list[Move]) -> str:
        states = " → ".join([graph.start, *(state for state, _, _ in path[:70])])
        if len(path) > 70:
            states += " …"
        cost = f"cost {number(sum(cost for _, _, cost in path))}"
        measure = cost if self.task.guarantee == "cheapest" else counted(len(path), "action")
        return f"{shown([action for _, action, _ in path])}   ({states}, {measure})"


def follow(graph: Graph, actions: list[Any]) -> list[Move]:
    """The moves that the actions make, as far as they are legal."""
    state, taken = graph.start, []
    for action in actions:
        for move in graph.moves[state]:
            if move[1] == action:
                break
        else:
            break
        taken.append(move)
        state = move[0]
    return taken
