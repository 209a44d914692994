"""What the author's code says of some arguments. It runs in a sandbox that no submission enters."""

import marshal
from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.checks.base import Bench
from grader.checks.python._reference import authors_session
from grader.engines.python import Call, Trouble

Arguments = tuple[Any, ...]


class Contract(NamedTuple):
    """The keys of the problem that say what a right call does."""

    function: str
    parameters: tuple[str, ...]
    precondition: str | None
    valid: str | None
    raises: tuple[str, ...]
    is_watching: bool
    budget: int

    def call(self) -> Call:
        return Call("function", self.function, (self.raises, self.is_watching))


def packed(arguments: Arguments) -> bytes:
    """In the version of the format that shares no objects, and that fills sets in a fixed order."""
    return marshal.dumps(arguments, 2)


class Reference:
    def __init__(self, bench: Bench) -> None:
        material = bench.material
        modules = [path for path in material.submit if path.endswith(".py")]
        self._session = authors_session(material, bench.runner, material.solution, modules, "function")

    def close(self) -> None:
        self._session.close()

    def allows(self, contract: Contract, inputs: Sequence[Arguments]) -> list[Any]:
        """For each input true, false or a `Trouble`."""
        if contract.precondition is None:
            return [True] * len(inputs)
        return self._all(Call("condition", None, (contract.precondition, contract.parameters)), inputs, contract)

    def outcomes(self, contract: Contract, inputs: Sequence[Arguments]) -> list[Any]:
        return self._all(contract.call(), inputs, contract)

    def accepts(self, contract: Contract, calls: Sequence[Arguments]) -> list[Any]:
        """Each call is its arguments and then its result."""
        return self._all(Call("condition", None, (contract.valid, (*contract.parameters, "result"))), calls, contract)

    def _all(self, call: Call, inputs: Sequence[Arguments], contract: Contract) -> list[Any]:
        """Once the author's code has failed to end, the same trouble stands for the remaining inputs."""
        outcomes: list[Any] = []
        while rest := inputs[len(outcomes) :]:
            outcomes += self._session.run(call, list(map(packed, rest)), contract.budget)
            if isinstance(last := outcomes[-1], Trouble) and (last.is_endless or last.cause == "undefined"):
                outcomes += [last] * (len(inputs) - len(outcomes))
        return outcomes
