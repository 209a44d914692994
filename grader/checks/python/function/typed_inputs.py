"""Inputs that are drawn from declared types."""

import random
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from grader.checks.base import chance
from grader.checks.python._shared.notation import source
from grader.checks.python.function.input_space import MOST_BASIC, ROUND, InputSpace
from grader.checks.python.function.reference import Arguments, Contract, Reference
from grader.checks.python.function.types import DrawLimits, NoFiniteValue, Record, TooManyValues
from grader.model.errors import AuthorError

MOST_DRAWS = 5000
MOST_LISTED, MOST_LISTED_FOR_PRECONDITION = 50_000, 150_000


class TypedInputs(InputSpace):
    """The inputs that the types, `size` and the precondition allow."""

    remedy = "Narrow the types, or generate the inputs with `inputs`."

    def __init__(self, reference: Reference, contract: Contract, types: Record, size: int, seed: int) -> None:
        super().__init__(reference, contract)
        self._types, self._size = types, size
        self._rng = chance(6, seed)

    @cached_property
    def whole(self) -> list[Arguments] | None:
        most = MOST_LISTED_FOR_PRECONDITION if self._contract.precondition else MOST_LISTED
        try:
            return self._allowed(self._types.all_values(self._size, most))
        except TooManyValues:
            return None

    def basic(self) -> list[Arguments]:
        """Small and large ones are mixed from the start."""
        wanted = MOST_DRAWS if self._contract.precondition else MOST_BASIC
        rng, largest, found = random.Random(5), self._size, {}
        for _ in range(MOST_DRAWS):
            size = rng.choice((0, 1, 2, 3, rng.randint(1, largest), rng.randint(1, largest), largest))
            try:
                arguments = self._types.draw(rng, DrawLimits(min(size, largest)))
            except (NoFiniteValue, RecursionError):
                raise AuthorError("a type has no finite value that fits its lengths.", "arguments") from None
            except TypeError as error:
                raise AuthorError(f"a value of these types cannot be made: {error}.", "arguments") from None
            found[source(arguments)] = arguments
            if len(found) == wanted:
                break
        return list(found.values())

    def _candidates(self, parents: Sequence[Arguments]) -> list[Arguments]:
        """With `parents`, half are small changes to those."""
        inputs = []
        for number in range(ROUND):
            with suppress(NoFiniteValue):
                if parents and number % 2:
                    inputs.append(self._types.mutated(self._rng.choice(parents), self._rng, self._draw_limits()))
                else:
                    inputs.append(tuple(field.draw(self._rng, self._draw_limits()) for field in self._types.fields))
        return inputs

    def _draw_limits(self) -> DrawLimits:
        """Random limits for one argument, so that large arguments are combined with small ones."""
        size = max(self._rng.randint(0, self._size), self._rng.randint(0, self._size))
        return DrawLimits(size, notable=self._reference.numbers)
