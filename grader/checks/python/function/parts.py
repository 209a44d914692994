"""The inputs that belong to one of a function's `parts`."""

from collections.abc import Sequence
from typing import Any

from grader.checks._parts import PartKeys
from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.notation import call
from grader.checks.python.function.plan import FEW_CASES, FunctionPlan
from grader.checks.python.function.reference import Contract, Reference
from grader.checks.python.function.trial import Case
from grader.engines.python import Failure
from grader.engines.python.outcomes import write
from grader.model.errors import AuthorError


def members(reference: Reference, contract: Contract, cases: Sequence[Case], part: PartKeys) -> list[int]:
    """The indexes of the part's cases. Raises `AuthorError`."""
    own = contract._replace(precondition=part.when, valid=part.valid)
    answers = reference.allows(own, [case.arguments for case in cases])
    _require_answers("when", own, cases, answers)
    found = [index for index, answer in enumerate(answers) if answer is True]
    if part.valid:
        returning = [cases[index] for index in found if cases[index].expected.how != "raises"]
        answers = reference.accepts(own, [(*case.arguments, case.expected.value) for case in returning])
        _require_answers("valid", own, returning, answers)
        for case, answer in zip(returning, answers, strict=True):
            if answer is not True:
                refused = call(contract.function, *case.arguments)
                raise AuthorError(f"`valid` refuses the solution's result for `{refused}`.", "parts")
    return found


def plan_of_part(plan: FunctionPlan, name: str) -> FunctionPlan:
    """A part with few basic cases takes some of its further ones as basic."""
    every, indexes = [*plan.cases, *plan.further], plan.part_cases[name]
    cases = [every[index] for index in indexes]
    basic = max(FEW_CASES, sum(index < len(plan.cases) for index in indexes))
    fields = {key: getattr(plan, key) for key in FunctionPlan.model_fields}
    return FunctionPlan(**fields | {"table": write(cases[:basic]), "further_table": write(cases[basic:])})


def _require_answers(key: str, contract: Contract, cases: Sequence[Case], answers: Sequence[Any]) -> None:
    for case, answer in zip(cases, answers, strict=True):
        if isinstance(answer, Failure):
            raise AuthorError(
                f"`{key}` fails on `{call(contract.function, *case.arguments)}`: {in_words(answer)}", "parts"
            )
