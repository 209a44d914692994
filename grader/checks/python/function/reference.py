"""Runs the solution, `precondition` and `valid` on inputs, in a sandbox that no submission enters."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from grader.checks.base import Bench
from grader.checks.python._shared.adapter import adapter_of
from grader.checks.python._shared.arguments import packed
from grader.checks.python._shared.author_code import AUTHOR_STEPS, authors_session
from grader.checks.python._shared.further_cases import Trace, numbers_in, traces
from grader.checks.python._shared.notation import shown
from grader.engines.python import Call, Failure

Arguments = tuple[Any, ...]

LONGEST_STREAM = 10_000
"""An iterator may be endless, so only this many of its items count."""
LARGEST_BATCH = 5000


class Outcome(NamedTuple):
    how: str
    """`returns`, `yields` or `raises`."""
    value: Any
    afterwards: Any
    """The arguments, if they are watched."""

    @classmethod
    def of(cls, value: Any) -> "Outcome | None":
        return cls(*value) if type(value) is tuple and len(value) == 3 else None

    def in_words(self) -> str:
        if self.how == "raises":
            return f"raises {shown(self.value).strip(chr(39))}"
        return f"an iterator over {shown(self.value)}" if self.how == "yields" else shown(self.value)


class Contract(NamedTuple):
    """The keys of the problem that say what a right call does."""

    function: str
    parameters: tuple[str, ...]
    precondition: str | None
    valid: str | None
    raises: tuple[str, ...]
    is_watching: bool
    budget: int | None
    wanted: Literal["result", "items", "nothing"]
    """The result as it is, its items from any kind of collection or iterator, or only the arguments afterwards."""
    longest_stream: int = LONGEST_STREAM
    may_return_none: bool = False
    has_fixed_arity: bool = True
    """Whether the author has listed the parameters. Otherwise they are the solution's, and may have defaults."""

    def takes(self, count: int) -> bool:
        return count == len(self.parameters) or not self.has_fixed_arity

    def call(self) -> Call:
        return Call("function", self.function, (self.raises, self.is_watching, self.wanted, self.longest_stream))


class Reference:
    def __init__(self, bench: Bench) -> None:
        material = bench.material
        modules = [path for path in material.submit if path.endswith(".py")]
        self._session = authors_session(
            material, bench.runner, material.solution, modules, "function", adapter_of(bench)
        )
        self.numbers = tuple(
            sorted({n for path in modules for n in numbers_in(self._session.texts.get(path, "")) if n > 2})
        )
        """The numbers in the solution's source."""

    def close(self) -> None:
        self._session.close()

    def parameters(self, contract: Contract) -> tuple[str, ...]:
        """The names that the solution gives to the function's parameters, if they can be read."""
        [names] = self._session.run(Call("parameters", contract.function), [None], AUTHOR_STEPS)
        return () if isinstance(names, Failure) else tuple(names)

    def allows(self, contract: Contract, inputs: Sequence[Arguments]) -> list[Any]:
        """For each input true, false, the reason why it is false, or a `Failure`."""
        if contract.precondition is None:
            return [True] * len(inputs)
        return self._all(Call("condition", None, (contract.precondition, contract.parameters)), inputs, contract)

    def outcomes(self, contract: Contract, inputs: Sequence[Arguments]) -> list[Any]:
        return self._all(contract.call(), inputs, contract)

    def rounded(self, contract: Contract, inputs: Sequence[Arguments], direction: Literal["up", "down"]) -> list[Any]:
        """The outcomes when every float operation rounds in one direction."""
        return self._all(Call("rounded", contract.function, (direction, contract.call().settings)), inputs, contract)

    def traces(self, contract: Contract, inputs: Sequence[Arguments]) -> list[Trace]:
        return traces(self._session, contract.call(), list(map(packed, inputs)))

    def accepts(self, contract: Contract, calls: Sequence[Arguments]) -> list[Any]:
        """Evaluate `valid` on each call, which is its arguments followed by its result."""
        condition = Call("condition", None, (contract.valid, ("result", *contract.parameters)))
        return self._all(condition, [(each[-1], *each[:-1]) for each in calls], contract)

    def _all(self, call: Call, inputs: Sequence[Arguments], contract: Contract) -> list[Any]:
        """An outcome for each input. After a loop or a missing function, the rest get that failure unrun."""
        outcomes: list[Any] = []
        while rest := inputs[len(outcomes) : len(outcomes) + LARGEST_BATCH]:
            outcomes += self._session.run(call, list(map(packed, rest)), contract.budget or AUTHOR_STEPS)
            if isinstance(last := outcomes[-1], Failure) and (last.is_endless or last.cause == "undefined"):
                outcomes += [last] * (len(inputs) - len(outcomes))
        return outcomes
