"""Judges a path by following it."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.further_cases import LIMIT_HINT
from grader.checks.python._shared.notation import number, shown
from grader.checks.python._shared.program import Fault
from grader.checks.python.search import examples, notation, paths
from grader.checks.python.search.large_graphs import LargeCase
from grader.checks.python.search.shrinking import simpler_graphs
from grader.checks.python.search.task import Case, Task
from grader.engines.python import Call
from grader.model.wording import counted
from grader.oracles.graphs import Graph, Move, best_path, cheapest_paths, with_lowered_estimates


class SearchTrial(Trial[Case | LargeCase]):
    quick_steps = 10_000
    case_noun = "graphs"
    may_leave_out = True

    def __init__(self, task: Task, budget: int | None, unused_methods: tuple[str, ...]) -> None:
        call = Call("search", task.function, (task.interface, dict(task.options), task.result))
        super().__init__(task.function, call, budget)
        self.task, self._unused_methods = task, unused_methods
        self._step_noun = "step" if task.result in ("nodes", "pairs") else "action"

    def sent(self, case: Case | LargeCase) -> object:
        return tuple(case.graph)

    def example(self, case: Case | LargeCase) -> object:
        return None if isinstance(case, LargeCase) else examples.written(case.graph)

    def fault(self, case: Case | LargeCase, value: Any) -> Fault | None:
        graph, best = case.graph, case.best
        items = paths.items_of(self.task, value)
        if value is None or value is False or (value in ([], ()) and (items is None or graph.start not in graph.goals)):
            return None if best is None else self._no_path(graph)
        if items is None:
            return Fault("invalid_path", f"`{self.name}` returns something that is not {paths.in_words(self.task)}.")
        taken, is_legal = paths.follow(self.task, graph, items)
        end = taken[-1][0] if taken else graph.start
        if not is_legal:
            hint: str | None = paths.why_illegal(self.task, graph, items, taken)
            return Fault("invalid_path", f"`{self.name}` returns a path that cannot be followed.", hint)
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
        if not isinstance(case, LargeCase):
            yield from filter(None, map(self.task.case, simpler_graphs(self.task, case.graph)))

    def evidence(self, case: Case | LargeCase, outcome: Any) -> Evidence:
        if isinstance(case, LargeCase):
            return self._large_evidence(case, outcome)
        graph = case.graph
        best = best_path(self.task.measured(graph))
        right = paths.follow_actions(graph, best[1]) if best else None
        items = paths.items_of(self.task, outcome)
        taken, is_legal = paths.follow(self.task, graph, items or [])
        expected = "no path: None, False or []"
        if right is not None:
            expected = self._described(graph, paths.written(self.task, graph, right), right)
        if right and self.task.guarantee == "any":
            expected = f"a path such as {expected}"
        actual = shown(items if items is not None and self.task.result == "last_node" else outcome)
        if items is not None and is_legal and (items or self.task.result != "nodes"):
            actual = self._described(graph, items, taken)
        return Evidence(
            query=notation.query(self.task, graph),
            expected=expected,
            actual=actual,
            exhibits=[notation.graph_exhibit(self.task, graph, right or [], taken)],
            snippet=notation.plain_lines(self.task, graph)
            or self.snippet(graph, notation.definition(self.task, graph)),
        )

    def snippet(self, graph: Graph, definition: Sequence[str]) -> list[str]:
        return notation.call_lines(self.task, graph, definition, self._unused_methods)

    def _large_evidence(self, case: LargeCase, outcome: Any) -> Evidence:
        return Evidence(
            query=f"{self.task.call_text()}  # on {case.words}",
            expected=f"the path of {counted(case.best, self._step_noun)}",
            actual=shown(paths.items_of(self.task, outcome) or outcome),
            snippet=self.snippet(case.graph, case.definition),
        )

    def _described(self, graph: Graph, items: list[Any], path: list[Move]) -> str:
        cost = f"cost {number(sum(cost for _, _, cost in path))}"
        measure = cost if self.task.guarantee == "cheapest" else counted(len(path), self._step_noun)
        if self.task.result in ("nodes", "pairs"):
            return f"{shown(items)}   ({measure})"
        visited = [graph.start, *(state for state, _, _ in path[:70])]
        states = " → ".join(str(paths.label(self.task, graph, state)) for state in visited)
        if len(path) > 70:
            states += " …"
        return f"{shown(items)}   ({states}, {measure})"
