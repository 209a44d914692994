"""Where a function's inputs come from, and how the further ones are chosen.

Those are all of a small space, or else as many of a large one as its cost allows.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import fmean

from grader.checks.python._shared.further_cases import Trace
from grader.checks.python._shared.notation import source
from grader.checks.python.function.reference import Arguments, Contract, Outcome, Reference
from grader.checks.python.function.shrinking import complexity
from grader.checks.python.function.values import COLLECTIONS

ALLOWANCE = 650_000
"""The cost allowed for all inputs of a large space, the basic ones included. About a tenth of a second."""
WHOLE_ALLOWANCE = 9_000_000
"""The cost up to which every input of a space is used."""
CHARACTER_COST = 3
"""The cost of sending and comparing a value, for each character of its text."""
MOST_BASIC = 1000
SAMPLE = 30
ROUND, MOST_ROUNDS, MOST_IDLE_ROUNDS = 500, 16, 3
"""Inputs are drawn, and traced, a round at a time."""
TRACING_ALLOWANCE = 1_000_000
FOR_EACH_PATH = 4
MOST_FOR_PATHS = 300


class InputSpace:
    """A source of inputs. This one has none, which suits a problem that has only `examples`."""

    allowance = ALLOWANCE
    remedy = ""
    """What to do if few inputs meet the precondition."""

    def __init__(self, reference: Reference, contract: Contract) -> None:
        self._reference, self._contract = reference, contract
        self._seen: set[str] = set()

    @property
    def whole(self) -> list[Arguments] | None:
        """Every allowed input, or None if they cannot be listed."""
        return []

    def basic(self) -> list[Arguments]:
        """Distinct inputs for the basic cases, which need not meet the precondition."""
        return []

    def order(self, arguments: Arguments) -> tuple[float, ...]:
        """The sort key that puts the simplest input first."""
        return complexity(arguments)

    def further(self, basic: Sequence[Arguments], wanted: int | None) -> list[Arguments]:
        """`wanted` is the author's number. Without one, the solution's cost on the basic inputs decides."""
        if wanted == 0:
            return []
        self._seen = set(map(source, basic))
        rest = None if self.whole is None else [each for each in self.whole if source(each) not in self._seen]
        if rest == []:
            return []
        cost = self._mean_cost(basic)
        if rest and len(rest) <= max(wanted or 0, WHOLE_ALLOWANCE / cost):
            return sorted(rest, key=complexity)
        rare, common = self._explored()
        most_rare = min(MOST_FOR_PATHS, wanted or int(self.allowance / 8 / cost))
        chosen = sorted(rare[:most_rare], key=complexity)
        room = max(0, (wanted or int(self.allowance / cost) - len(basic)) - len(chosen))
        # The rare paths come first, since a slow program may not get to the end.
        return [*chosen, *islice(chain(rare[most_rare:], common, self._drawn(room)), room)]

    def _mean_cost(self, basic: Sequence[Arguments]) -> float:
        sample = basic[:: max(1, len(basic) // SAMPLE)]
        runs = zip(sample, self._reference.traces(self._contract, sample), strict=False)
        return fmean(trace.cost + CHARACTER_COST * len(repr((arguments, trace.outcome))) for arguments, trace in runs)

    def _explored(self) -> tuple[list[Arguments], list[Arguments]]:
        """Inputs on which the solution does something rare, the rarest first; and the others that were tried.

        Each round also varies the rare ones that were found last.
        """
        common: list[Arguments] = []
        counts: Counter[object] = Counter()
        found: list[tuple[Arguments, list[object]]] = []
        spent = idle = 0
        for _ in range(MOST_ROUNDS):
            parents = [arguments for arguments, _ in found[-20:]]
            inputs, known = self._round(parents), len(found)
            while inputs and spent < TRACING_ALLOWANCE:
                traces = self._reference.traces(self._contract, inputs[: ROUND if known else SAMPLE])
                for arguments, trace in zip(inputs, traces, strict=False):
                    marks = _coverage_marks(trace)
                    if any(counts[mark] < FOR_EACH_PATH for mark in marks):
                        found.append((arguments, marks))
                    else:
                        common.append(arguments)
                    counts.update(marks)
                    spent += trace.cost
                inputs = inputs[len(traces) :]
            idle = 0 if len(found) > known else idle + 1
            if idle == MOST_IDLE_ROUNDS or spent >= TRACING_ALLOWANCE:
                break
        found.sort(key=lambda each: min(counts[mark] for mark in each[1]))
        return [arguments for arguments, _ in found], common

    def _drawn(self, wanted: int) -> Iterator[Arguments]:
        """A precondition may refuse most draws, so there are rounds to spare."""
        return chain.from_iterable(self._round([]) for _ in range(1 + 5 * wanted // ROUND))

    def _round(self, parents: Sequence[Arguments]) -> list[Arguments]:
        """New inputs that are allowed."""
        inputs = []
        for arguments in self._candidates(parents):
            if (text := source(arguments)) not in self._seen:
                self._seen.add(text)
                inputs.append(arguments)
        return self._allowed(inputs)

    def _candidates(self, parents: Sequence[Arguments]) -> list[Arguments]:
        """One round of draws. `parents` take rare paths through the solution."""
        return []

    def _allowed(self, inputs: list[Arguments]) -> list[Arguments]:
        answers = self._reference.allows(self._contract, inputs)
        return [arguments for arguments, answer in zip(inputs, answers, strict=True) if answer is True]


def _coverage_marks(trace: Trace) -> list[object]:
    """The paths, and the kind of result, which shows the choices that are made within one line."""
    if (outcome := Outcome.of(trace.outcome)) is None:
        return []
    value, kind = outcome.value, None
    if isinstance(value, (*COLLECTIONS, dict, str)):
        kind = len(value).bit_length()
    elif isinstance(value, int | float):
        kind = (value > 0) - (value < 0)
    return [*trace.paths, (outcome.how, type(value), kind)]
