"""Lines of Python that lead to one of a student's own states, and ask about it."""

import ast
from collections.abc import Sequence

from grader.checks.python._own_states.flaws import METHODS, Question
from grader.checks.python._own_states.graph import Route
from grader.checks.python._own_states.plan import Contract
from grader.checks.python._shared.notation import source
from grader.checks.python._spaces.estimate_trial import NODE, heuristic_call
from grader.engines.python.outcomes import printable

STARTS = {"aima": "problem.initial", "berkeley": "problem.getStartState()"}
MOVES = {
    "aima": "[(problem.result(state, action), action) for action in list(problem.actions(state))]",
    "berkeley": "list(problem.getSuccessors(state))",
}


def query(contract: Contract, question: Question, state: str = "state") -> str:
    goal_test, successors = METHODS[contract.interface]
    if question == "estimate":
        return heuristic_call(
            f"problem.{contract.method}" if contract.method else contract.name, contract.parameters, state
        )
    if question == "equal":
        return f"{state} == other"
    return f"problem.{goal_test if question == 'goal' else successors}({state})"


def after_routes(contract: Contract, questions: Sequence[Question], routes: Sequence[Route]) -> list[str]:
    """Asks the questions of the state at the end of each route."""
    if contract.has_own_actions:
        ways, step = [source([step.place for step in route]) for route in routes], "moves[action][0]"
    elif all(_is_literal(step.label) for route in routes for step in route):
        ways = [f"[{', '.join(step.label for step in route)}]" for route in routes]
        step = "next(move[0] for move in moves if move[1] == action)"
    else:
        ways = [source([printable(step.label) for step in route]) for route in routes]
        step = "next(move[0] for move in moves if repr(move[1]) == action)"
    lines = [
        *_imports(contract),
        "def after(actions):",
        f"    state = {STARTS[contract.interface]}",
        "    for action in actions:",
        f"        {query(contract, 'goal')}  # as a search does",
        f"        moves = {MOVES[contract.interface]}",
        f"        state = {step}",
        "    return state",
    ]
    if "equal" in questions:
        return [*lines, f"state, other = after({ways[0]}), after({ways[1]})", "print(state, other, state == other)"]
    return lines + [line for way in ways for line in (f"state = after({way})", _printed(contract, questions))]


def whole_walk(contract: Contract, most: int) -> list[str]:
    questions: list[Question] = ["estimate", "goal"] if contract.parameters else ["goal"]
    return [
        *_imports(contract),
        f"states = [{STARTS[contract.interface]}]",
        "for state in states:",
        f"    {_printed(contract, questions)}",
        f"    if len(states) < {most} and not {query(contract, 'goal')}:",
        f"        moves = {MOVES[contract.interface]}",
        "        print('   ', moves)",
        "        states += [move[0] for move in moves if move[0] not in states]",
    ]


def _imports(contract: Contract) -> list[str]:
    return [NODE] if "node" in contract.parameters else []


def _printed(contract: Contract, questions: Sequence[Question]) -> str:
    asked = [MOVES[contract.interface] if each == "moves" else query(contract, each) for each in questions]
    return f"print(state, {', '.join(asked)})"


def _is_literal(label: str) -> bool:
    try:
        return len(label) < 200 and label.isprintable() and repr(ast.literal_eval(label)) == label
    except (ValueError, SyntaxError, TypeError):
        return False
