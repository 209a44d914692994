"""The lines of Python that put a case to a program on the student's own machine."""

import re
from collections.abc import Iterable
from typing import Any

from grader.checks.python._shared.notation import source
from grader.checks.python.game.notation import plain_state
from grader.checks.python.game.task import Case, Interface, Task, depth_passed

MOST_POSITIONS = 2000
OTHER_NAMES = {
    "getNextState": "generateSuccessor",
    "generateChild": "generateSuccessor",
    "getAvailableActions": "getLegalActions",
    "getLegalPacmanActions": "getLegalActions",
    "getPacmanNextState": "generatePacmanSuccessor",
}
BERKELEY_METHODS = (
    *("getNumAgents", "getLegalActions", "generateSuccessor", "generatePacmanSuccessor"),
    *("isWin", "isLose", "getScore", "deepCopy"),
)


def aliases(interface: Interface, texts: Iterable[str]) -> dict[str, str]:
    """The names that editions of a course give the same methods, as far as these files use them."""
    known = {"is_terminal": "terminal_test"} if interface == "aima" else {}
    if interface == "berkeley":
        spellings = {name: name for name in BERKELEY_METHODS} | OTHER_NAMES
        known = OTHER_NAMES | {re.sub("([A-Z])", r"_\1", alias).lower(): name for alias, name in spellings.items()}
    text = "\n".join(texts)
    return {alias: name for alias, name in known.items() if alias in text}


def table(case: Case, numbers: Iterable[int]) -> dict[Any, tuple[int, float, dict[Any, Any]]]:
    """Positions as the driver and the lines have them: by state, each with its agent, its score and its moves."""
    positions = case.game.positions
    rows = (positions[number] for number in numbers)
    return {row.state: (row.agent, row.score, {move: positions[to].state for move, to in row.moves}) for row in rows}


def lines(task: Task, case: Case, texts: list[str], prints_scores: bool) -> list[str]:
    """`texts` are the program's files. With `prints_scores`, each state whose score is asked for is printed."""
    values = {
        "alpha": "float('-inf')",
        "beta": "float('inf')",
        "maximizing": str(case.position.agent == 0),
        "agents": str(len(case.players)),
    }
    if task.interface == "plain":
        return [f"print(repr({task.call_text(depth_passed(case), state=source(plain_state(case)), **values)}))"]
    reached = case.reached() if case.tree else case.reached(case.horizon + 1)
    if len(reached) > MOST_POSITIONS:
        return [f"# Call it in the state {source(case.position.state)}. Too many positions follow to list them here."]
    rows = [f"    {source(state)}: {source(row)}," for state, row in table(case, reached).items()]
    printing = ["    print('the score of', state)"] if prints_scores else []
    if task.interface == "berkeley":
        classes = _game_state(case, texts)
        values |= {"state": f"GivenState({source(case.position.state)})", "evaluate": "GivenState.getScore"}
    else:
        classes = _game(task, case, texts)
        values |= {"state": "GivenGame.initial", "game": "GivenGame()"}
        values |= {name: f"GivenGame().{name}" for name in task.arguments if name not in {*values, "depth"}}
    call = task.call_text(depth_passed(case), **values)
    if task.is_class and any("def get_action" in text for text in texts):
        call = call.replace(".getAction(", ".get_action(")
    return [
        *("", "POSITIONS = {  # state: (agent to move, score, moves)", *rows, "}"),
        *("def score_of(state):", *printing, "    return POSITIONS[state][1]"),
        *classes,
        *(f"    {alias} = {name}" for alias, name in aliases(task.interface, texts).items()),
        f"print(repr({call}))",
    ]


def _game_state(case: Case, texts: list[str]) -> list[str]:
    used = " ".join([*texts, *aliases("berkeley", texts).values()])
    rare = {
        "generatePacmanSuccessor": "(self, action): return self.generateSuccessor(0, action)",
        "deepCopy": "(self): return GivenState(self.data)",
    }
    return [
        "class GivenState:",
        "    def __init__(self, data): self.data, (self.agent, self.score, self.moves) = data, POSITIONS[data]",
        "    def __eq__(self, other): return self.data == getattr(other, 'data', None)",
        "    def __hash__(self): return hash(self.data)",
        f"    def getNumAgents(self): return {len(case.players)}",
        "    def getLegalActions(self, agentIndex=0):",
        "        is_in_turn = agentIndex == self.agent or not self.moves",
        "        return list(self.moves) if is_in_turn else [f'a move of agent {agentIndex}']",
        "    def generateSuccessor(self, agentIndex, action):",
        "        assert agentIndex == self.agent, f'it is the turn of agent {self.agent}'",
        "        return GivenState(self.moves[action])",
        "    def isWin(self): return not self.moves and self.score > 0",
        "    def isLose(self): return not self.moves and self.score <= 0",
        "    def getScore(self): return float(score_of(self.data))",
        *(f"    def {name}{rest}" for name, rest in rare.items() if name in used),
    ]


def _game(task: Task, case: Case, texts: list[str]) -> list[str]:
    start, successor, state_class = source(case.position.state), "POSITIONS[state][2][move]", []
    if case.tree and any(re.search(r"\.to_move\b(?!\()", text) for text in texts):
        start, successor = f"GivenState({start})", f"GivenState({successor})"
        state_class = ["class GivenState(str):", "    to_move = property(lambda self: GivenGame().to_move(self))"]
    first, viewer = case.players[0], case.players[task.viewer(case)]
    if_over = " if self.terminal_test(state) else 0" if "evaluate" in task.arguments else ""
    return [
        *state_class,
        "class GivenGame:",
        f"    initial, players = {start}, {source(case.players)}",
        "    def actions(self, state): return list(POSITIONS[state][2])",
        f"    def result(self, state, move): return {successor}",
        "    def terminal_test(self, state): return not POSITIONS[state][2]",
        "    def to_move(self, state): return self.players[POSITIONS[state][0]]",
        f"    def utility(self, state, player={first!r}): return self.evaluate(state, player){if_over}",
        f"    def evaluate(self, state, player={viewer!r}):",
        "        return score_of(state) * (-1 if self.players.index(player) else 1)",
    ]
