"""The keys of `check: sequence`."""

from typing import Annotated, Literal

from pydantic import Field

from grader.checks._floats import Bounds, Tolerance
from grader.checks.prolog._shared.keys import Duplicates
from grader.checks.prolog._shared.problem import PrologProblem
from grader.checks.prolog.sequence.plan import SequencePlan


class SequenceKeys(PrologProblem[SequencePlan]):
    operations: list[str] = Field(
        min_length=1, description="Mode lines, as for `relation`, of the calls that are run to their first answer."
    )
    questions: list[str] = Field(
        default=[], description="Mode lines of the calls that are asked for all their answers, in any order."
    )
    start: str | None = Field(
        default=None, description="An operation without arguments, such as `reset`, that begins every sequence."
    )
    length: int = Field(default=16, ge=2, le=200, description="The most operations in one sequence.")
    duplicates: Duplicates = Field(
        default="allowed", description="Whether a question may repeat an answer: `allowed`, `none` or `as_solution`."
    )
    compare: dict[str, Literal["set", "bag"]] = Field(
        default={}, description="Name of a `--` argument → `set` or `bag`, for a list whose order does not matter."
    )
    cases: int | None = Field(
        default=None,
        ge=0,
        le=10_000,
        description="How many sequences are drawn beyond the basic ones. By default as many as hold 10,000 calls.",
    )
    examples: list[Annotated[list[str], Field(min_length=1)]] = Field(
        default=[], description="Sequences of your own, each a list of calls: `[push(a), pop(Item)]`."
    )
    tolerance: Tolerance = Bounds()
