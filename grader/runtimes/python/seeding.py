"""Makes a program's randomness repeat, so that the same files always get the same report."""

from __future__ import annotations

import marshal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_SEED = 4_294_967_291
"""A prime that NumPy takes as a seed."""


def seed_of(case: Any) -> int:
    """The engine's `seed_of` must agree. Marshal's version 2 does not depend on which objects are shared."""
    return int.from_bytes(marshal.dumps(case, 2), "big") % LARGEST_SEED


class Seeder:
    def __init__(self) -> None:
        self.number = 0
        """The current seed."""
        self._draws = 0
        self._is_importing = False
        self._generators: list[Any] = []
        """The generators that the program made without a seed while it was imported."""

    def take_over(self) -> None:
        """`random.seed()`, `random.Random()` and `secrets` would otherwise draw on the system's entropy."""
        if "numpy" in sys.modules:
            __import__("numpy.random")
        random: Any = sys.modules.get("random")
        if random is None:
            return
        plain_seed = random.Random.seed

        def urandom(size: int) -> Any:
            self._draws += 1
            return random.Random(f"{self.number} {self._draws}").randbytes(size)

        def seed_repeatably(generator: object, a: object = None, version: int = 2) -> None:
            if a is None and self._is_importing and generator is not random._inst:
                self._generators.append(generator)
            plain_seed(generator, urandom(16) if a is None else a, version)

        random.Random.seed = seed_repeatably
        random.seed = random._inst.seed
        random._urandom = urandom

    def before_import(self) -> None:
        self._generators.clear()
        self.seed(0)
        self._is_importing = True

    def before_case(self, case: object) -> None:
        """Each case has a stream of its own, which is the same alone as in any batch."""
        if "random" in sys.modules:
            self.seed(seed_of(case))

    def seed(self, number: int) -> None:
        self.number, self._draws, self._is_importing = number, 0, False
        if "random" in sys.modules:
            sys.modules["random"].seed(number)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(number)
        for generator in self._generators:
            generator.seed()


SEEDER = Seeder()
