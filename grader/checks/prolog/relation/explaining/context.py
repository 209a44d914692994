"""What an explainer works with: the fault, the student's sandbox and the solution as an oracle."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field

from grader.checks.base import Bench
from grader.checks.prolog._shared.declaration import Declaration
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog.relation.answer_comparison import Witness
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import Instance
from grader.checks.prolog.relation.results import CaseResult, Progress
from grader.checks.prolog.relation.student_run import StudentRun
from grader.engines.prolog import indicators, items, string
from grader.model.report import Exhibit
from grader.model.runner import MEGABYTE
from grader.model.wording import as_code, listed

Text = Annotated[str, Field(max_length=1000)]
Place = tuple[str, int] | None
Claim = tuple[Annotated[int, Field(ge=0, lt=10_000)], Annotated[str, Field(max_length=4000)]] | None
"""A goal of a declared predicate: its place among the declarations, and its arguments."""
Model = TypeVar("Model", bound=BaseModel)

SECONDS = 2
MOST_CLAIMS = 150


class SourceGoal(BaseModel):
    """A goal or a head, as it stands in the student's file."""

    place: Place
    written: Text


class Truth(BaseModel):
    truth: bool | None = None
    printed: str | None = None


@dataclass(frozen=True)
class Cause:
    places: Sequence[Place]
    """The most telling first."""
    hint: str
    exhibits: Sequence[Exhibit] = ()


class DeclaredRelations:
    """The relations graded so far, by database: a wrong answer may come from an earlier problem's predicate."""

    def __init__(self, bench: Bench) -> None:
        self.by_database: dict[str | None, list[Declaration]] = {}

    def close(self) -> None:
        self.by_database.clear()


@dataclass(frozen=True)
class FaultContext:
    bench: Bench
    keys: Keys
    student_run: StudentRun
    result: CaseResult
    witness: Witness
    instance: Instance
    progress: Progress
    right: frozenset[str]
    """The indicators of the predicates that have full marks."""

    @property
    def query(self) -> str:
        return self.result.case.query.arguments

    @property
    def declaration(self) -> Declaration:
        return self.result.db_cases.declaration

    def has(self, place: tuple[str, int]) -> bool:
        text = self.bench.tool(Program).texts.get(place[0])
        return text is not None and 1 <= place[1] <= text.count("\n") + 1

    def observe(self, goal: str, shape: type[Model]) -> Model | None:
        """Run one of the runtime's explanations in the student's sandbox."""
        declared = items(f"{string(each.call)}-{items(each.modes)}" for each in self._declarations)
        facts = items(indicators(self.bench.material.own_facts))
        reply = self.bench.tool(Program).call(
            f"grader_rules:take_as_given({facts}),grader_prove:take_as_right({items(sorted(self.right))}),"
            f"grader_claims:use_declared({declared}),catch(ignore({goal}),_,true)",
            self.result.db_cases.database,
            cpu_seconds=SECONDS,
            output=MEGABYTE,
        )
        return next((shape.model_validate(said) for said in reply.dicts()), None)

    def truths(self, claims: Iterable[Claim]) -> dict[Claim, Truth]:
        """What the solution says of each claim. Of some it says nothing."""
        asked = [claim for claim in dict.fromkeys(claims) if claim][:MOST_CLAIMS]
        if not asked:
            return {}
        wholes = items(string(each.whole) for each in self._declarations)
        goal = f"grader_truth:truths({wholes},{items(f'{index}-{string(text)}' for index, text in asked)})"
        reply = self.bench.tool(Reference).call(goal, self.result.db_cases.database, cpu_seconds=SECONDS)
        return {claim: Truth(**said) for claim, said in zip(asked, reply.dicts(), strict=False)}

    @property
    def _declarations(self) -> list[Declaration]:
        others = self.bench.tool(DeclaredRelations).by_database.get(self.result.db_cases.database, [])
        return [self.declaration, *(other for other in others if other.indicator != self.declaration.indicator)]


def on_line(place: Place) -> str:
    return f"on line {place[1]}" if place else "in a given file"


def unbound(names: Sequence[str]) -> str:
    return f"{listed(as_code(names))} {'has' if len(names) == 1 else 'have'} no value yet"
