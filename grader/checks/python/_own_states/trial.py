"""A case is one problem, walked whole. A fault in it is narrowed down to the moves that lead there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from grader.checks.python._own_states import snippets
from grader.checks.python._own_states.flaws import MOST_OWN_STATES, Flaw, Judge, Question, in_words
from grader.checks.python._own_states.graph import Route, Step, graph_of
from grader.checks.python._own_states.plan import MOST_MOVES, MOST_STATES, Contract, Instance
from grader.checks.python._shared.arguments import packed
from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import call
from grader.checks.python._shared.program import Fault
from grader.engines.python.outcomes import printable
from grader.model.report import Exhibit
from grader.model.wording import shortened

SPARE_STATES = 7
"""For each true state, how many more of the student's are walked."""
SHARED_HINT = (
    "It goes wrong only once other states have been looked at. Is something kept in the problem, or shared between "
    "states, that belongs to one state alone?"
)


class Case(NamedTuple):
    instance: Instance
    routes: tuple[Route, ...] | None = None
    """If only these are walked."""


class WalkTrial(Trial[Case]):
    case_noun = "problems"
    quick_steps = 500_000
    largest_batch = 4
    has_one_result = False

    def __init__(self, contract: Contract, instances: Sequence[Instance]) -> None:
        states = max(len(instance.moves) for instance in instances)
        super().__init__(contract.name, contract.call(), contract.budget and contract.budget * _most_states(states))
        self.may_leave_out = not contract.parameters
        self._contract = contract
        self._judged: dict[tuple[int, int], tuple[Any, Judge | None, Flaw | None]] = {}
        """By the identities of the instance and of the outcome, which is kept so that its identity stays its own."""
        self._witnesses: dict[int, tuple[Route, ...]] = {}
        """By the identity of an instance, the routes on which its whole walk went wrong."""

    def sent(self, case: Case) -> object:
        arguments, moves = packed(case.instance.arguments), case.instance.moves
        if self._contract.has_own_actions:
            return arguments, None, MOST_OWN_STATES - 1, False
        if case.routes is not None:
            return arguments, _guide(case.routes), 0, True
        guide = [{label: target for label, (target, _) in each.items()} for each in moves]
        spare = min(_most_states(len(moves)) - len(moves), 2 * MOST_MOVES * len(moves) // (sum(map(len, moves)) + 1))
        return arguments, guide, spare, False

    def example(self, case: Case) -> object:
        return call(self._contract.class_name, *case.instance.arguments)

    def judge(self, case: Case, value: Any) -> tuple[Judge | None, Flaw | None]:
        if (key := (id(case.instance), id(value))) not in self._judged:
            graph = graph_of(value)
            judge = Judge(self._contract, case.instance, graph) if graph else None
            flaw = judge.first_flaw(is_whole_walk=case.routes is None) if judge else None
            self._judged[key] = value, judge, flaw
        return self._judged[key][1:]

    def fault(self, case: Case, value: Any) -> Fault | None:
        judge, flaw = self.judge(case, value)
        if judge is None:
            return Fault("wrong_answer", f"`{self._contract.class_name}` makes far more moves than the rules allow.")
        if flaw and case.routes is None:
            # That a heuristic cannot be judged shows only in the whole walk.
            is_local = flaw.question == "estimate" or not self._contract.parameters
            self._witnesses[id(case.instance)] = _routes(judge, flaw) if is_local else ()
        return flaw and flaw.fault

    def simpler(self, case: Case) -> Iterator[Case]:
        """An exception or a loop does not tell where it happened, so then the way to each state is tried."""
        if case.routes is not None or self._contract.has_own_actions:
            return
        if id(case.instance) not in self._witnesses:
            yield from (Case(case.instance, (route,)) for route in _shortest_routes(case.instance))
        elif witnesses := self._witnesses[id(case.instance)]:
            yield Case(case.instance, witnesses)

    def hint(self, case: Case, fault: Fault) -> str | None:
        return SHARED_HINT if self._depends_on_history(case) else fault.hint

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        contract, (judge, flaw) = self._contract, self.judge(case, outcome)
        if judge and flaw:
            return self.evidence_of(case, judge, flaw)
        query, lines = self._made(case, 200), snippets.whole_walk(contract, _most_states(len(case.instance.moves)))
        if case.routes:
            questions: list[Question] = ["estimate", "goal", "moves"] if contract.parameters else ["goal", "moves"]
            query += f"  # {_where(case.routes[0])}"
            lines = snippets.after_routes(contract, questions, case.routes)
        return self._with_problem(case, Evidence(query, lines, exhibits=list(_maps(case.instance))))

    def evidence_of(self, case: Case, judge: Judge, flaw: Flaw) -> Evidence:
        contract, routes = self._contract, _routes(judge, flaw)
        state = printable(judge.graph.states[flaw.state].text or "state").replace("\n", " ")
        where = f", and other {_where(routes[1])}" if flaw.question == "equal" else ""
        exhibits = list(_maps(case.instance)) or [Exhibit(title="The problem", text=self._made(case, 1000))]
        if flaw.question == "estimate" and (way := judge.way_to_goal(flaw.state)):
            exhibits.append(Exhibit(title="A best way from this state to a goal", text=in_words(way)))
        lines = snippets.after_routes(contract, [flaw.question], routes)
        if self._depends_on_history(case):
            lines = snippets.whole_walk(contract, _most_states(len(case.instance.moves)))
        query = f"{snippets.query(contract, flaw.question, state)}  # {_where(routes[0])}{where}"
        return self._with_problem(case, Evidence(query, lines, flaw.expected, flaw.actual, exhibits))

    def _depends_on_history(self, case: Case) -> bool:
        """Whether the routes to a flaw did not show it when they were walked alone."""
        has_witnesses = bool(self._witnesses.get(id(case.instance)))
        return case.routes is None and has_witnesses and not self._contract.has_own_actions

    def _with_problem(self, case: Case, evidence: Evidence) -> Evidence:
        name = self._contract.class_name
        made = f"problem = {call(name, *case.instance.arguments)}"
        return replace(evidence, snippet=[made, *evidence.snippet], other_names=[name])

    def _made(self, case: Case, longest: int) -> str:
        return shortened(call(self._contract.class_name, *case.instance.arguments), longest)


def _most_states(true_states: int) -> int:
    return true_states + min(SPARE_STATES * true_states + 100, MOST_STATES)


def _routes(judge: Judge, flaw: Flaw) -> tuple[Route, ...]:
    route = judge.graph.route(flaw.state)
    return (route,) if flaw.other is None else (route, flaw.other)


def _guide(routes: Sequence[Route]) -> list[dict[str, int]]:
    """A tree of the routes."""
    guide: list[dict[str, int]] = [{}]
    for route in routes:
        place = 0
        for step in route:
            if (place := guide[place].setdefault(step.label, len(guide))) == len(guide):
                guide.append({})
    return guide


def _shortest_routes(instance: Instance) -> Iterator[Route]:
    routes: list[tuple[int, Route]] = [(0, ())]
    seen = {0}
    for state, route in routes:
        yield route
        for place, (label, (target, _)) in enumerate(instance.moves[state].items()):
            if target not in seen:
                seen.add(target)
                routes.append((target, (*route, Step(label, place))))


def _where(route: Route) -> str:
    return f"after {in_words([step.label for step in route])}" if route else "at the start"


def _maps(instance: Instance) -> Iterator[Exhibit]:
    """A problem that is only a list of equally long strings is a map."""
    match instance.arguments:
        case [[str(first), _, *_] as rows] if all(isinstance(row, str) and len(row) == len(first) for row in rows):
            yield Exhibit(title="The problem", text="\n".join(rows))
