"""Shrinks a failing sequence to fewer calls and simpler values."""

from collections.abc import Callable, Iterator, Sequence

from grader.checks.prolog.sequence.plan import UNBOUND, Call, Step, Steps
from grader.checks.prolog.sequence.running import Fault

MOST_TRIES = 80


def shrunk(fault: Fault, calls: Sequence[Call], fixed: int, fault_of: Callable[[Steps], Fault | None]) -> Fault:
    """The first `fixed` steps stay. Every candidate is shorter, or as long and smaller, so this ends."""
    tried: set[Steps] = set()
    while True:
        opening, steps = fault.script.steps[:fixed], fault.script.steps[fixed:]
        for candidate in (*_shorter(steps), *_plainest(steps), *_plainer(steps, calls)):
            if len(tried) >= MOST_TRIES:
                return fault
            if candidate not in tried:
                tried.add(candidate)
                smaller = fault_of((*opening, *candidate))
                if smaller and smaller.kind == fault.kind:
                    fault = smaller
                    break
        else:
            return fault


def _shorter(steps: Steps) -> Iterator[Steps]:
    """Without a run of the steps before the last, the longest runs first."""
    before = len(steps) - 1
    width = before
    while width > 0:
        for start in range(0, before, width):
            yield steps[:start] + steps[min(start + width, before) :]
        width //= 2


def _plainest(steps: Steps) -> Iterator[Steps]:
    """With the first value everywhere, and then less one step: amounts that must match cannot shrink one by one."""
    plain = tuple(Step(call, tuple(min(place, 0) for place in arguments)) for call, arguments in steps)
    if plain != steps:
        yield plain
        yield from (plain[:n] + plain[n + 1 :] for n in range(len(plain) - 1))


def _plainer(steps: Steps, calls: Sequence[Call]) -> Iterator[Steps]:
    places = [(n, k) for n, step in enumerate(steps) for k, place in enumerate(step.arguments) if place > 0]
    # A value is mostly tied to its other uses, so first try it in exchange for a plainer one everywhere.
    for n, k in places:
        values, place = calls[steps[n].call].values[k], steps[n].arguments[k]
        for plainer in range(place):
            swap = {place: plainer, plainer: place}
            swapped = tuple(
                Step(
                    step.call,
                    tuple(
                        swap.get(old, old) if own == values and old != UNBOUND else old
                        for old, own in zip(step.arguments, calls[step.call].values, strict=True)
                    ),
                )
                for step in steps
            )
            if swapped < steps:
                yield swapped
    for n, k in places:
        call, arguments = steps[n]
        for plainer in range(arguments[k]):
            yield (*steps[:n], Step(call, (*arguments[:k], plainer, *arguments[k + 1 :])), *steps[n + 1 :])
