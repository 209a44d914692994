"""Inputs that the author's generator makes."""

from collections.abc import Sequence

from grader.checks.python._shared.input_generator import InputGenerator
from grader.checks.python._shared.notation import source
from grader.checks.python.function.input_space import ALLOWANCE, MOST_BASIC, ROUND, SAMPLE, InputSpace
from grader.checks.python.function.reference import Arguments, Contract, Reference
from grader.checks.python.function.shrinking import complexity


class GeneratedInputs(InputSpace):
    """A part cut from such an input may break rules that only the generator knows, so none is shrunk.

    They are sorted instead, and the first that fails is the smallest.
    """

    allowance = 3 * ALLOWANCE
    remedy = "Let the generator make only inputs that do."

    def __init__(self, reference: Reference, contract: Contract, generator: InputGenerator) -> None:
        super().__init__(reference, contract)
        self._generator = generator
        self._sizes: dict[str, int] = {}
        self._round_size = ROUND

    @property
    def whole(self) -> None:
        return None

    def basic(self) -> list[Arguments]:
        """Fewer if the solution finds them dear, since a slower program must get through them too."""
        inputs = self._draw(SAMPLE)
        allowed = self._allowed(inputs)
        cost = self._mean_cost(allowed) if allowed else 1
        self._round_size = max(SAMPLE, min(ROUND, int(self.allowance / cost)))
        wanted = min(MOST_BASIC, int(ALLOWANCE / cost)) * len(inputs) // max(1, len(allowed))
        return [*inputs, *self._draw(min(wanted, 5 * MOST_BASIC) - len(inputs))]

    def further(self, basic: Sequence[Arguments], wanted: int | None) -> list[Arguments]:
        self._round_size = max(self._round_size, min(ROUND, wanted or 0))
        return sorted(super().further(basic, wanted), key=self.order)

    def order(self, arguments: Arguments) -> tuple[float, ...]:
        parts, magnitude = complexity(arguments)
        return parts, self._sizes.get(source(arguments), 0), magnitude

    def _candidates(self, parents: Sequence[Arguments]) -> list[Arguments]:
        return self._draw(self._round_size)

    def _draw(self, wanted: int) -> list[Arguments]:
        drawn = self._generator.draw_arguments(max(0, wanted))
        for size, value in drawn:
            self._sizes[source(value)] = size
        return [value for _, value in drawn]
