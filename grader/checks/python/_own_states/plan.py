"""The true space of each problem: the solution's class, walked whole."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from grader.checks.python._own_states.graph import Graph, graph_of
from grader.checks.python._shared.arguments import Arguments, packed
from grader.checks.python._shared.author_code import result_of
from grader.checks.python._shared.notation import call, shown
from grader.engines.python import Call, Session
from grader.engines.python.outcomes import read, write
from grader.model.errors import AuthorError
from grader.model.report import Value
from grader.model.wording import shortened

Interface = Literal["aima", "berkeley"]

MOST_STATES, MOST_MOVES = 5000, 25_000
"""Of one problem."""
ENOUGH_STATES = 4000
"""Further problems from a generator are left out once the others have this many."""


class Contract(NamedTuple):
    """The keys of the problem that say how the class is walked."""

    class_name: str
    interface: Interface
    has_own_actions: bool
    budget: int | None
    function: str | None = None
    """The heuristic, if that is what is judged. It may be a method of the class."""
    parameters: tuple[str, ...] = ()
    is_consistent: bool = False

    @property
    def name(self) -> str:
        """Of what is judged."""
        return self.function or self.class_name

    @property
    def method(self) -> str | None:
        owner, _, method = self.name.partition(".")
        return method if method and owner == self.class_name else None

    def call(self) -> Call:
        settings = self.interface, self.parameters, self.method
        if self.function and not self.method:
            return Call("walk", self.function, settings, beside=self.class_name)
        return Call("walk", self.class_name, settings)


class Instance(Value):
    """One problem. Its states are numbered, from 0 for the start."""

    written: str
    """The class's arguments."""
    goals: frozenset[int]
    moves: tuple[dict[str, tuple[int, int | float]], ...]
    """For each state, where each action leads and what it costs."""
    finite_distances: tuple[int | float | None, ...]
    """None stands for infinity, which JSON lacks."""

    @cached_property
    def arguments(self) -> Arguments:
        return tuple(read(self.written))

    @cached_property
    def distances(self) -> list[float]:
        return [math.inf if distance is None else distance for distance in self.finite_distances]


def instances_of(
    session: Session, contract: Contract, examples: Sequence[Arguments], drawn: Sequence[Arguments], takes_all: bool
) -> tuple[list[Instance], list[str]]:
    """The smallest first, and warnings. Raises `AuthorError`."""
    instances, too_large, states = [], 0, 0
    limits = f"over {MOST_STATES:,} states or {MOST_MOVES:,} moves"
    for arguments in examples:
        if not (instance := _instance(session, contract, arguments)):
            raise AuthorError(f"`{_made(contract, arguments)}` has {limits}. Use a smaller one.", "examples")
        instances.append(instance)
    for arguments in drawn:
        if states >= ENOUGH_STATES and not takes_all:
            break
        if instance := _instance(session, contract, arguments):
            instances.append(instance)
            states += len(instance.moves)
        else:
            too_large += 1
    if not instances:
        raise AuthorError(f"every problem has {limits}. Generate smaller ones.", "inputs")
    if not any(instance.goals for instance in instances):
        raise AuthorError(f"the solution's `{contract.class_name}` reaches no goal in any problem.", "class")
    warnings = [f"{too_large} of the generated problems have {limits}, and are left out."] if too_large else []
    return sorted(instances, key=lambda instance: len(instance.moves)), warnings


def _instance(session: Session, contract: Contract, arguments: Arguments) -> Instance | None:
    """`None` if it is too large."""
    made = _made(contract, arguments)
    walk = contract._replace(function=None, parameters=()).call()
    case = packed(arguments), None, MOST_STATES - 1, False
    what = f"Walking the solution's `{made}` with `interface: {contract.interface}`"
    graph = graph_of(result_of(session, walk, case, what, "class"))
    if graph is None or not graph.is_whole or sum(len(state.moves or ()) for state in graph.states) > MOST_MOVES:
        return None
    _check_moves(graph, contract, made)
    return Instance(
        written=write(arguments),
        goals=frozenset(number for number, state in enumerate(graph.states) if state.is_goal),
        moves=tuple({move.label: (move.target or 0, move.cost) for move in each.moves or ()} for each in graph.states),
        finite_distances=tuple(distance if distance < math.inf else None for distance in graph.distances),
    )


def _check_moves(graph: Graph, contract: Contract, made: str) -> None:
    for moves in (state.moves or [] for state in graph.states):
        if odd := [move for move in moves if not move.has_cost or move.cost == math.inf]:
            raise AuthorError(f"a move of `{made}` costs {shown(odd[0].cost)}. Costs are numbers from 0 up.", "class")
        counts = Counter(move.label for move in set(moves))
        unclear = [label for label, count in counts.items() if count > 1 or " at 0x" in label]
        if unclear and not contract.has_own_actions:
            said = f"in `{made}`, `{shortened(unclear[0], 60)}` does not name one move."
            raise AuthorError(f"{said} Give actions plain values that differ, or use `actions: own`.", "class")


def _made(contract: Contract, arguments: Arguments) -> str:
    return shortened(call(contract.class_name, *arguments), 120)
