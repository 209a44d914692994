"""Generates sequences of calls from fixed seeds."""

import random
from collections.abc import Iterator, Sequence

from grader.checks.base import chance
from grader.checks.prolog.sequence.plan import UNBOUND, Call, Step, Steps

RANDOM_SEQUENCES = 24
DRAWN_STEPS = 10_000
"""By default, sequences are drawn until they hold this many calls."""


def sequences(calls: Sequence[Call], length: int, opening: Steps) -> list[Steps]:
    """Shortest first. Each begins with `opening`."""
    rng = random.Random(0)
    questions, free = _questions(calls), _free(calls, opening)
    # Every call meets the fresh state, in which a predicate that was never declared does not exist yet.
    made = [(_simplest(n, calls[n]), *questions) for n in free]
    for number in range(RANDOM_SEQUENCES):
        count = min(length, 2 + 2 * length * number // RANDOM_SEQUENCES)
        made.append((*_random_steps(calls, free, count, questions, rng, (1, 2, 2, 3, 3, 99, 99)), *questions))
    return sorted(dict.fromkeys((*opening, *steps) for steps in made), key=len)


def drawn(calls: Sequence[Call], length: int, opening: Steps, count: int | None, seed: int) -> list[Steps]:
    """Further sequences, mostly long, and shortest first."""
    rng = chance(1, seed)
    questions, free = _questions(calls), _free(calls, opening)
    made: list[Steps] = []
    total = 0
    while (total < DRAWN_STEPS) if count is None else (len(made) < count):
        own = rng.choice((length, rng.randint(2, length)))
        made.append((*opening, *_random_steps(calls, free, own, questions, rng, (2, 3, 99, 99)), *questions))
        total += len(made[-1])
    return sorted(dict.fromkeys(made), key=len)


def _questions(calls: Sequence[Call]) -> Steps:
    return tuple(_simplest(n, call) for n, call in enumerate(calls) if call.is_question)


def _free(calls: Sequence[Call], opening: Steps) -> list[int]:
    return [n for n in range(len(calls)) if not (opening and n == opening[0].call)]


def _simplest(number: int, call: Call) -> Step:
    return Step(number, tuple(0 if mode == "in" else UNBOUND for mode in call.declaration.modes))


def _random_steps(
    calls: Sequence[Call],
    free: Sequence[int],
    count: int,
    questions: Steps,
    rng: random.Random,
    varieties: Sequence[int],
) -> Iterator[Step]:
    """Each sequence favours some calls and few values: an even mix would never fill a queue, or drain it.

    It mostly uses an argument's first few values, and one of `varieties` says how many.
    """
    weights = [rng.choice((1, 1, 3, 8)) for _ in free]
    variety = rng.choice(varieties)
    # Asking can itself change a wrong program's state, so some sequences ask at every turn and some seldom.
    asks_often = rng.random() < 1 / 2
    for number in rng.choices(free, weights, k=count):
        call = calls[number]
        arguments = (
            UNBOUND
            if mode == "out" or (mode == "both" and rng.random() < 1 / 2)
            else rng.randrange(len(values) if rng.random() < 1 / 5 else min(variety, len(values)))
            for mode, values in zip(call.declaration.modes, call.values, strict=True)
        )
        yield Step(number, tuple(arguments))
        if asks_often and not call.is_question:
            yield from questions
