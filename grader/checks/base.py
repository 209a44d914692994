"""What a kind of check has to provide."""

import random
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field

from grader.model.files import Files
from grader.model.material import Material
from grader.model.report import Finding, Note, Part, Value
from grader.model.runner import Runner


class Closable(Protocol):
    def close(self) -> None: ...


Tool = TypeVar("Tool", bound=Closable)


class Bench(ExitStack):
    """One program under test, and the sandboxes that its problems share.

    While an assignment compiles, the program is its solution.
    """

    def __init__(
        self, material: Material, program: Files, runner: Runner, *, explain: bool = True, seed: int = 0
    ) -> None:
        super().__init__()
        self.material = material
        self.program = program
        self.runner = runner
        self.explain = explain
        """If false, only right or wrong matters: a check may stop at its first finding and skip explanations."""
        self.seed = seed
        """0 for the plan that grades. Each other one draws other cases, for a second look."""
        self.notes: list[Note] = []
        """Remarks on the files as a whole, such as errors while loading."""
        self._tools: dict[object, Closable] = {}

    def tool(self, make: Callable[["Bench"], Tool]) -> Tool:
        """`make(self)`, created on first use, cached, and closed with this bench."""
        if make not in self._tools:
            self._tools[make] = self.enter_context(closing(make(self)))
        return cast(Tool, self._tools[make])


def chance(name: int | str, seed: int) -> random.Random:
    """The random numbers of this name, for a bench's `seed`."""
    return random.Random(f"{name} {seed}" if seed else name)


class ProblemPlan(Value):
    """Whatever a check works out once per assignment. Stored as JSON."""

    warnings: tuple[str, ...] = ()
    """Warnings for the author, which do not stop the assignment from working."""
    part_cases: dict[str, tuple[int, ...]] = {}  # noqa: RUF012 - pydantic copies it
    """For a problem with `parts`: the indexes of each one's cases."""

    def outline(self) -> list[str]:
        """A few lines that show the author what will be asked."""
        return []

    def case_count(self) -> int:
        """How many cases it has, where the key `cases` could add others. Else 0."""
        return 0


class FailedCases(Protocol):
    """The cases that a program got wrong, for finding out whether another problem's function is to blame."""

    @property
    def name(self) -> str:
        """Of the function or predicate."""

    @property
    def findings(self) -> int:
        """How many findings these cases gave."""

    def may_call(self, other: Self) -> bool:
        """Whether this function seems to call the other, and the solution can answer in its place."""

    def are_mended_by(self, others: Sequence[Self], throwaway: Bench) -> bool:
        """Whether the cases come out right when the others' calls get the solution's results."""


@dataclass(frozen=True)
class Verdict:
    """`credit` runs from 0 to 1, and is 1 exactly when there is no finding."""

    credit: float
    cases: int
    findings: tuple[Finding, ...] = ()
    notes: tuple[Note, ...] = ()
    parts: tuple[Part, ...] = ()
    scoring: str | None = None
    """How the credit came about, where that is not plain from the parts."""
    failed: FailedCases | None = None
    examples: Mapping[str, object] = field(default_factory=dict)
    """By the kind of a finding, its case as an author would write it under the problem's `examples_key`.

    Only a bench with a `seed` needs them.
    """
    subjects: frozenset[str] = frozenset()
    """The predicates that the problem asks for."""
    findings_sparing: Callable[[frozenset[str]], tuple[Finding, ...]] | None = None
    """The findings again, with explanations that blame none of these subjects of other problems."""


PlanT = TypeVar("PlanT", bound=ProblemPlan)


class Problem(BaseModel, Generic[PlanT]):
    """One entry of `problems`. A subclass's fields are its YAML keys; their descriptions are its reference."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    plan_type: ClassVar[type[ProblemPlan]]
    kinds: ClassVar[tuple[str, ...]]
    """The kinds of finding that this check can give."""
    examples_key: ClassVar[str] = "examples"
    """The key that lists the author's own cases."""
    by_hand: ClassVar[bool] = False
    """Staff mark it, so reports leave it and its points out. `grade` is still called, for its notes on the bench."""

    check: str = Field(description="The kind of check.")
    points: float = Field(default=1, gt=0, description="What the problem is worth.")
    hidden: bool = Field(default=False, description="Students see its result only once grades are released.")
    bonus: bool = Field(default=False, description="Extra credit: its points count, and are not in the maximum.")

    @abstractmethod
    def headline(self) -> str:
        """What the student writes, as one line of code: a mode line, or a function's call."""

    @abstractmethod
    def rules(self, material: Material) -> list[str]:
        """Every rule that can cost points, as sentences for students. Backticks mark code."""

    @abstractmethod
    def compile(self, bench: Bench) -> PlanT:
        """Work out the cases and their answers. Raises `AuthorError`."""

    @abstractmethod
    def grade(self, plan: PlanT, bench: Bench) -> Verdict:
        """Judge the bench's program. Raises `GraderFault`, and nothing for whatever the program does."""

    def accepting_key(self, findings: Sequence[Finding]) -> str | None:
        """Sentences for the author, which name the key that would accept a program with these findings."""
        return None


AnyProblem = Problem[Any]
