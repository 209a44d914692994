"""`adapter: FILE`: the author's file that runs beside a program, and stands between it and a check."""

import ast
from dataclasses import dataclass
from typing import Self

from grader.checks.base import Bench
from grader.engines.python import Failure
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.text import source_text
from grader.model.wording import suggestion

PRIVATE = ("solution/", "samples/")


@dataclass(frozen=True)
class Adapter:
    path: str
    """In the assignment's folder."""
    text: str

    @classmethod
    def read(cls, material: Material, path: str) -> Self:
        """Raises `AuthorError`."""
        if path.startswith(PRIVATE):
            raise AuthorError(f"`{path}` must never be loaded beside a student's code. Move it.", "adapter")
        if path not in material.files or not path.endswith(".py"):
            near = suggestion(
                path, (other for other in material.files if other.endswith(".py") and not other.startswith(PRIVATE))
            )
            raise AuthorError(f"there is no Python file `{path}` in the assignment's folder{near}", "adapter")
        text = source_text(path, material.files[path])
        try:
            ast.parse(text)
        except (SyntaxError, ValueError) as error:
            raise AuthorError(f"`{path}` cannot be imported: {error}.".replace("<unknown>, ", ""), "adapter") from None
        return cls(path, text)

    @property
    def label(self) -> str:
        """Its name in the sandbox and in a failure's frames, which no importable file can have."""
        return f"<{self.path}>"

    def imports(self) -> set[str]:
        """The modules and packages that it imports at its top level."""
        body = ast.parse(self.text).body
        names = [alias.name for node in body if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in body if isinstance(node, ast.ImportFrom) and node.module]
        return {name.partition(".")[0] for name in names}

    def line_in(self, failure: Failure) -> int | None:
        """The innermost of its lines that the failure passed through."""
        return next((line for path, line in reversed(failure.frames) if path == self.label), None)


class AdaptedBench(Bench):
    """The bench of the problems that share an adapter. Its tools, and so its sandboxes, are its own."""

    def __init__(self, whole: Bench, adapter: Adapter) -> None:
        super().__init__(whole.material, whole.program, whole.runner, explain=whole.explain, seed=whole.seed)
        self.notes = whole.notes
        self.whole, self.adapter = whole, adapter
        self.failures: list[Failure] = []
        """Those that became findings. Only the author is shown their lines in the adapter."""


@dataclass(frozen=True)
class _AdaptedBenchMaker:
    """Equal for equal paths, so `Bench.tool` makes one bench for each adapter."""

    path: str

    def __call__(self, whole: Bench) -> AdaptedBench:
        return AdaptedBench(whole, Adapter.read(whole.material, self.path))


def adapted_bench(whole: Bench, path: str) -> AdaptedBench:
    return whole.tool(_AdaptedBenchMaker(path))


def adapter_of(bench: Bench) -> Adapter | None:
    return bench.adapter if isinstance(bench, AdaptedBench) else None


def whole_bench(bench: Bench) -> Bench:
    """The bench that holds what all of a submission's problems share."""
    return bench.whole if isinstance(bench, AdaptedBench) else bench
