"""`examples`: sequences that an author writes out, as lists of calls."""

from collections.abc import Iterator, Sequence

from grader.checks.prolog.sequence.plan import UNBOUND, Call, Step, Steps
from grader.model.errors import AuthorError


def steps_of(example: Sequence[str], calls: Sequence[Call], opening: Steps) -> Steps:
    """Raises `AuthorError`."""
    steps = tuple(_step(text, calls) for text in example)
    is_opened = opening and calls[steps[0].call].functor == calls[opening[0].call].functor
    return steps if is_opened else (*opening, *steps)


def written(steps: Steps, calls: Sequence[Call]) -> list[str]:
    return [calls[step.call].shown(step.arguments) for step in steps]


def _step(text: str, calls: Sequence[Call]) -> Step:
    wanted = "".join(text.split())
    for number, call in enumerate(calls):
        if wanted == call.functor and not call.values:
            return Step(number, ())
        if wanted.startswith(f"{call.functor}(") and wanted.endswith(")"):
            for arguments in _arguments(f"{wanted[len(call.functor) + 1 : -1]},", call, 0):
                return Step(number, arguments)
    remedy = "Use values of its types, and an argument's own name for a variable."
    raise AuthorError(f"`{text}` is not one of the operations or questions. {remedy}", "examples")


def _arguments(rest: str, call: Call, place: int) -> Iterator[tuple[int, ...]]:
    """The ways to read `rest` as the arguments from this place on, each followed by a comma."""
    if place == len(call.values):
        yield from [] if rest else [()]
        return
    mode = call.declaration.modes[place]
    choices = [] if mode == "out" else [(index, value.shown) for index, value in enumerate(call.values[place])]
    choices += [] if mode == "in" else [(UNBOUND, call.declaration.names[place])]
    for index, shown in choices:
        if rest.startswith(start := f"{''.join(shown.split())},"):
            yield from ((index, *later) for later in _arguments(rest.removeprefix(start), call, place + 1))
