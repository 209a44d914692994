"""A state space that the author has written in Python, turned into a table."""

from pathlib import PurePosixPath

from grader.checks.base import Bench
from grader.checks.python._shared.author_code import authors_session, first_opaque, result_of
from grader.checks.python._shared.notation import is_number, shown
from grader.checks.python._spaces.plan import Level
from grader.engines.python import Call, Session
from grader.engines.python.outcomes import write
from grader.model.errors import AuthorError
from grader.oracles.spaces import TabulatedSpace

MOST_STATES = 20_000


def session(bench: Bench, path: str) -> Session:
    if path not in bench.material.files:
        raise AuthorError(f"there is no file `{path}` in the assignment's folder.", "space")
    name = PurePosixPath(path).name
    return authors_session(bench.material, bench.runner, {name: bench.material.files[path]}, [name], "space")


def level(session: Session, path: str, size: int) -> Level:
    rows = result_of(session, Call("space", None), (size, MOST_STATES), f"Exploring `{path}` at size {size}", "space")
    if rows is None:
        raise AuthorError(f"at size {size} the space has over {MOST_STATES:,} states. Use smaller sizes.", "sizes")
    if opaque := first_opaque(rows):
        raise AuthorError(
            f"the space holds a {opaque.type_name}. Make states of numbers, strings, tuples and frozensets.", "space"
        )
    if odd := [cost for _, _, moves in rows for _, cost in moves if not is_number(cost) or cost < 0]:
        raise AuthorError(f"a move costs {shown(odd[0])}. Costs are numbers from 0 up.", "space")
    if not any(is_goal for _, is_goal, _ in rows):
        raise AuthorError(f"at size {size} no goal can be reached from `starts({size})`.", "sizes")
    return Level.of(size, TabulatedSpace(rows), write(rows))
