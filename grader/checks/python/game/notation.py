"""A game tree as text and as a picture."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from grader.checks.python._shared.notation import number, shown
from grader.checks.python.game.task import Case, Task, Tree, depth_passed
from grader.model.report import Exhibit, Picture
from grader.model.wording import counted, first_lines, shortened

MOST_DRAWN_LEAVES, MOST_DRAWN_LEVELS = 10, 13
LONGEST_MOVE = 12
MOST_LINES = 200
ROLES = {"max": "takes the most", "min": "takes the least", "chance": "moves at random"}
MARKS = {
    "expected": "a best move",
    "actual": "yours",
    "needless": "searched without need",
    "beyond": "past the limit",
    "more": "and more below",
}


def plain_state(case: Case) -> object:
    """Under the `plain` interface a generated tree is a score, or a list of trees."""
    return case.position.state if case.tree is None else _nested(case.tree)


def _nested(tree: Tree) -> object:
    return [_nested(child) for child in tree.children] if tree.children else tree.score


def query(task: Task, case: Case) -> str:
    values = {"maximizing": str(case.position.agent == 0), "agents": str(len(case.players))}
    if task.interface == "plain" or (task.interface == "aima" and case.tree is None):
        return task.call_text(depth_passed(case), state=shown(plain_state(case)), **values)
    call = task.call_text(depth_passed(case), **values)
    if case.tree is None:
        return f"{call}  # in {shown(case.position.state)}"
    return f"{call}  # on a tree of {counted(len(case.game.positions), 'state')}, with {len(case.players)} agents"


def tree_exhibit(task: Task, case: Case, marks: Mapping[int, Sequence[str]], needless: Collection[int] = ()) -> Exhibit:
    """`marks` are for the moves of the start, by their index. Of a large tree, the top levels are shown."""
    levels, positions = _levels_that_fit(case), case.game.positions
    players = [f"agent {agent}" for agent in range(len(case.players))] if task.interface == "berkeley" else case.players
    is_named = case.tree is not None and task.interface != "plain"
    lines: list[str] = []

    def node(position: int, level: int, move: str, own_marks: list[str]) -> dict[str, Any]:
        """For the picture. Its line of the text is added on the way."""
        state, agent, score, moves = positions[position]
        role = _role(case, position, level)
        value = _brief(case.game.value(position, max(0, case.horizon - level)))
        if moves and level == levels:
            own_marks = [*own_marks, "more"]
        facts = [f"{players[agent]} {ROLES[role]}"] if role in ROLES else []
        if moves and level == case.horizon:
            facts.append("at the depth limit")
        elif moves and score and task.unit != "none" and level < case.horizon:
            facts.append(f"its own score is {_brief(score)}")
        name = state if is_named else ""
        place = " → ".join(filter(None, [move, name if case.tree else shown(state, 120)])) or "start"
        lines.append(f"{'  ' * level}{place}: {value}   {', '.join([*facts, *map(MARKS.__getitem__, own_marks)])}")
        children = []
        for index, (label, successor) in enumerate(moves if level < levels else ()):
            its_marks = list(marks.get(index, ())) if level == 0 else []
            its_marks += ["beyond"] if level >= case.horizon else []
            its_marks += ["needless"] if successor in needless or "needless" in own_marks else []
            children.append(node(successor, level + 1, _move_text(label), its_marks))
        drawn_move = shortened(move, LONGEST_MOVE) if level == 1 else ""
        looks = {"role": role, "value": value, "caption": name, "marks": own_marks}
        return {**looks, "move": drawn_move, "children": children}

    root = node(case.start, 0, "", [])
    is_drawn = len(case.position.moves) <= MOST_DRAWN_LEAVES
    return Exhibit(
        title=f"The game tree, with each state's value for {players[0]}",
        text="\n".join(line.rstrip() for line in first_lines(lines, MOST_LINES)),
        picture=Picture(shape="game_tree", data={"tree": root}) if is_drawn else None,
    )


def _role(case: Case, position: int, level: int) -> str:
    _, agent, _, moves = case.game.positions[position]
    if level >= case.horizon or not moves:
        return "end"
    if agent == 0:
        return "max"
    return "chance" if case.game.opponents_are_random else "min"


def _brief(value: float) -> str:
    return f"{value:.4g}" if value % 1 and abs(value) < 100 else number(round(value, 2))


def _move_text(move: object) -> str:
    return shown(move, 60).strip("'")


def _levels_that_fit(case: Case) -> int:
    """At least the moves of the start. What lies past the depth limit is shown only in a generated tree."""
    deepest = MOST_DRAWN_LEVELS if case.tree else min(case.horizon, MOST_DRAWN_LEVELS)
    levels, ends = 1, case.game.successors(case.start)
    while levels < deepest:
        ends = [below for end in ends for below in case.game.successors(end) or [end]]
        if len(ends) > MOST_DRAWN_LEAVES:
            break
        levels += 1
    return levels
