"""The inputs on which a function is tried, with what the solution does on each."""

import ast
import random
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from grader.checks.base import ProblemPlan
from grader.checks.python._notation import call, shown, source
from grader.checks.python._reference import foreign_part, in_words
from grader.checks.python.function.reference import Arguments, Contract, Reference
from grader.checks.python.function.trial import Case, Outcome
from grader.checks.python.function.types import Endless, Record, Room
from grader.checks.python.function.values import complexity
from grader.engines.python import Trouble
from grader.engines.python.outcomes import read, write
from grader.model.errors import AuthorError

CASES, FEW_CASES = 1000, 20
MOST_DRAWS = 5000


class FunctionPlan(ProblemPlan):
    table: str
    """Arguments and outcomes, with their tuples and sets kept apart from lists."""

    @cached_property
    def cases(self) -> list[Case]:
        return [Case(arguments, Outcome(*outcome)) for arguments, outcome in read(self.table)]

    def outline(self) -> list[str]:
        ends = " and ".join(f"`{shown(case.arguments, 60)}`" for case in (self.cases[0], self.cases[-1]))
        return [f"{len(self.cases)} inputs, between {ends}"]


def planned(
    reference: Reference, contract: Contract, types: Record, size: int, examples: Sequence[str]
) -> FunctionPlan:
    drawn = _drawn(types, size, MOST_DRAWS if contract.precondition else CASES)
    answers = _sound(drawn, reference.allows(contract, drawn), "the precondition", "precondition")
    allowed = [arguments for arguments, answer in zip(drawn, answers, strict=True) if answer]
    inputs = sorted([*allowed[:CASES], *(_example(contract, text) for text in examples)], key=complexity)
    if not inputs:
        raise AuthorError("no generated input meets the precondition. Narrow the types instead.", "precondition")
    outcomes = _sound(inputs, reference.outcomes(contract, inputs), f"`{contract.function}`", "function")
    if foreign := foreign_part(outcomes):
        remedy = "Only plain values can be compared; for objects use `check: pytest`."
        raise AuthorError(f"the solution returns an object of type `{foreign.type_name}`. {remedy}", "function")
    rows = list(zip(inputs, outcomes, strict=True))
    if contract.valid:
        _hold_to_valid(reference, contract, [(*each, value) for each, (how, value, _) in rows if how != "raises"])
    warnings = []
    if len(allowed) < min(FEW_CASES, len(drawn) // 4):
        warnings.append(f"only {len(allowed)} generated inputs meet the precondition. Narrow the types instead.")
    if len(rows) > 1 and all(outcome == outcomes[0] for outcome in outcomes):
        warnings.append("the solution gives the same result for every input, so a constant gets full marks.")
    return FunctionPlan(table=write(rows), warnings=tuple(warnings))


def _hold_to_valid(reference: Reference, contract: Contract, calls: list[Arguments]) -> None:
    answers = _sound(calls, reference.accepts(contract, calls), "`valid`", "valid")
    if not all(answers):
        refused = call(contract.function, *calls[answers.index(False)][:-1])
        raise AuthorError(f"`valid` refuses the solution's result for `{refused}`.", "valid")


def _drawn(types: Record, largest: int, wanted: int) -> list[Arguments]:
    """Distinct, and with small and large ones mixed from the start."""
    chance, found = random.Random(5), {}
    for _ in range(MOST_DRAWS):
        size = chance.choice((0, 1, 2, 3, chance.randint(1, largest), chance.randint(1, largest), largest))
        try:
            arguments = types.draw(chance, Room(min(size, largest)))
        except (Endless, RecursionError):
            raise AuthorError("a type has no finite value that fits its lengths.", "arguments") from None
        except TypeError as error:
            raise AuthorError(f"a value of these types cannot be made: {error}.", "arguments") from None
        found[source(arguments)] = arguments
        if len(found) == wanted:
            break
    return list(found.values())


def _example(contract: Contract, text: str) -> Arguments:
    try:
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(ast.Name(contract.function), arguments, []) if len(arguments) == len(contract.parameters):
                example = tuple(map(ast.literal_eval, arguments))
                complexity(example)  # refuses bytes, complex numbers and infinity
                return example
    except (SyntaxError, ValueError, TypeError, OverflowError):
        pass
    form = f"{contract.function}({', '.join(contract.parameters)})"
    raise AuthorError(f"`{text}` must be a call like `{form}`, with a plain value for each argument.", "examples")


def _sound(inputs: list[Arguments], outcomes: list[Any], what: str, key: str) -> list[Any]:
    for arguments, outcome in zip(inputs, outcomes, strict=True):
        if isinstance(outcome, Trouble):
            raise AuthorError(f"{what} fails on `{shown(arguments)}`: {in_words(outcome)}", key)
    return outcomes
