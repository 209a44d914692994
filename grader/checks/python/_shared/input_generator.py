"""`inputs: FILE:NAME`: an author's function `NAME(random, size)` that makes one input at a time."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from grader.checks.base import Bench, chance
from grader.checks.python._shared.author_code import AUTHOR_STEPS, authors_session, first_opaque, in_words
from grader.checks.python._shared.notation import shown, source
from grader.engines.python import Budget, Call, Failure
from grader.model.errors import AuthorError
from grader.model.wording import suggestion

KEY = "inputs"
SMALLEST_BATCH, LARGEST_BATCH = 50, 500
DRAWS_FOR_EACH_INPUT = 5
"""Many draws repeat an earlier one."""
IDLE_DRAWS = 200
"""After so many draws in a row without a new input, the generator is taken to have no more."""
WORK = 30_000_000
"""No further batch is drawn once the generator's steps and the characters of its inputs add up to this."""
REPORTED_STEPS = 1000
"""Whether a cheaper call's steps are reported depends on the clock."""


def _file_and_name(text: str) -> str:
    file, _, name = text.strip().rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise ValueError(f"`{text}` must name a Python file and a function in it, as in `cases.py:boards`.")
    return text.strip()


GeneratorName = Annotated[str, AfterValidator(_file_and_name)] | None
"""The type of the key `inputs`."""


class Drawn(NamedTuple):
    size: int
    value: Any


class InputGenerator:
    """Runs in a sandbox of its own, with the files of its folder, the solution and the given files."""

    def __init__(self, bench: Bench, written: str, largest_size: int) -> None:
        material = bench.material
        self._file, _, self.name = written.rpartition(":")
        path = PurePosixPath(self._file.replace("\\", "/"))
        if str(path) not in material.files:
            hint = suggestion(self._file, [each for each in material.files if each.endswith(".py")])
            raise AuthorError(f"there is no file `{self._file}` in the assignment's folder{hint}", KEY)
        paths = {PurePosixPath(each): data for each, data in material.files.items()}
        beside = {each.name: data for each, data in paths.items() if each.parent == path.parent}
        files = {**beside, **material.solution, path.name: paths[path]}
        self._session = authors_session(material, bench.runner, files, [path.name], KEY)
        self._largest_size = largest_size
        self._rng = chance(7, bench.seed)
        self._seen: set[str] = set()
        self._work = self._idle_draws = 0

    def close(self) -> None:
        self._session.close()

    def draw(self, wanted: int) -> list[Drawn]:
        """Up to `wanted` inputs that are new, of all sizes, the smallest first. Raises `AuthorError`."""
        found: list[Drawn] = []
        draws = 0
        while len(found) < wanted and draws < DRAWS_FOR_EACH_INPUT * wanted + SMALLEST_BATCH and self._has_more():
            count = min(max(wanted - len(found), SMALLEST_BATCH if draws else 2), LARGEST_BATCH)
            draws += count
            for drawn in self._batch(count):
                text = source(drawn.value)
                self._work += len(text)
                if drawn.value is None or text in self._seen:
                    self._idle_draws += 1
                elif len(found) < wanted:
                    self._idle_draws = 0
                    self._seen.add(text)
                    found.append(drawn)
        if wanted and not self._seen:
            raise AuthorError(f"`{self.name}` returns only `None`. It must return an input.", KEY)
        return sorted(found, key=lambda drawn: drawn.size)

    def draw_arguments(self, wanted: int) -> list[Drawn]:
        """`draw`, where an input is the arguments of one call."""
        drawn = self.draw(wanted)
        for size, value in drawn:
            if type(value) is not tuple:
                remedy = "It must return a tuple of arguments: with one argument, `return (value,)`."
                raise AuthorError(f"`{self.name}(random, {size})` returns `{shown(value, 60)}`. {remedy}", KEY)
        return drawn

    def _has_more(self) -> bool:
        return self._work < WORK and self._idle_draws < IDLE_DRAWS

    def _batch(self, count: int) -> Iterator[Drawn]:
        """Sizes are spread evenly from 0 to the largest. The results are shuffled, so that any part of them is too."""
        sizes = (min(number * (self._largest_size + 1) // (count - 1), self._largest_size) for number in range(count))
        cases = [(self._rng.getrandbits(32), size) for size in sizes]
        batch: list[Drawn] = []
        while rest := cases[len(batch) :]:
            results = self._session.measure(Call("generator", self.name), rest, Budget.of_steps(AUTHOR_STEPS), "shared")
            for (_, size), result in zip(rest, results, strict=False):
                self._work += result.steps if result.steps >= REPORTED_STEPS else 0
                batch.append(Drawn(size, self._plain(result.outcome, size)))
        yield from self._rng.sample(batch, count)

    def _plain(self, outcome: Any, size: int) -> Any:
        called = f"`{self.name}(random, {size})`"
        if isinstance(outcome, Failure) and outcome.cause == "undefined":
            hint = suggestion(self.name, outcome.text.split())
            raise AuthorError(f"`{self._file}` has no function `{self.name}`{hint}", KEY)
        if isinstance(outcome, Failure):
            raise AuthorError(f"{called} fails: {in_words(outcome)}", KEY)
        if opaque := first_opaque(outcome):
            remedy = "It must `return` plain values: numbers, strings, lists, tuples, sets and dicts."
            raise AuthorError(f"{called} gives an object of type `{opaque.type_name}`. {remedy}", KEY)
        return outcome
