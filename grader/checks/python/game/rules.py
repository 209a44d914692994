"""What students are told about a game search."""

from grader.checks.python.game.task import Task
from grader.model.wording import listed

FORMS = {
    "move": "a best move",
    "value": "the state's value",
    "value_and_move": "the pair `(value, move)`, of the state's value and a best move",
    "move_and_value": "the pair `(move, value)`, of a best move and the state's value",
}


def of_search(task: Task) -> list[str]:
    others = "choose each of their moves with equal chance" if task.algorithm == "expectimax" else "minimise it"
    rules = [f"Return {FORMS[task.returns]}. The first player maximises the score, and the others {others}."]
    if task.returns != "value":
        rules[0] += " Break ties as you like."
    if task.either_side:
        rules.append("It may be the turn of either player.")
        if task.returns != "move":
            viewer = "the player to move" if task.values_are_the_movers else "the first player"
            rules[-1] += f" The value is that for {viewer}."
    if task.unit != "none":
        limit = "`depth`" if task.is_class or "depth" in task.arguments else str(task.depths[0])
        unit = "moves, whoever makes them" if task.unit == "moves" else "rounds, of one move by each agent"
        estimate = "`evaluate(state)`" if "evaluate" in task.arguments else "its score"
        rules.append(f"Look ahead exactly {limit} {unit}. A state at that limit is worth {estimate}.")
    if task.finished and task.returns != "value":
        rules.append("If the game is over, the move is `None`.")
    return rules


def of_trees(task: Task) -> list[str]:
    (fewest, most), (low, high) = task.branching, task.scores
    moves = str(most) if fewest == most else f"{fewest} to {most}"
    trees = (
        f"The games are random trees, in which {listed(map(str, task.agents), 'or')} agents take turns. A state has "
        f"{moves} moves, and scores are whole numbers from {low} to {high}."
    )
    rules = [f"{trees} A game can end after any move." if task.ragged else trees]
    if task.interface == "plain":
        rules.append("A tree is a score or a list of trees, and a move is an index into the list.")
    return rules


def of_pruning(task: Task, has_own_game: bool) -> list[str]:
    root = ", also between the moves of the root" if task.pruning == "required" else ""
    rules = [
        f"Prune as alpha-beta does{root}: once alpha is above beta, ask for no final score under a state's other "
        "moves. Take the moves in any order. Prune on ties or not, but do if you return alpha or beta as a value."
    ]
    if has_own_game:
        rules.append("Pruning is watched on random trees, so learn about the game only through the methods given.")
    return rules
