"""The inputs on which a function is tried, with what the solution does on each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from grader.checks._floats import Bounds, closeness_for
from grader.checks._stubs import CONSTANT, UNCHANGED, most_alike, stub_warning
from grader.checks.base import ProblemPlan
from grader.checks.python._shared.arguments import arguments_in
from grader.checks.python._shared.author_code import first_opaque, in_words
from grader.checks.python._shared.conditions import reason_in
from grader.checks.python._shared.notation import call, shown, source
from grader.checks.python.function.comparison import Equality, floats_in
from grader.checks.python.function.input_space import MOST_BASIC, InputSpace
from grader.checks.python.function.reference import LONGEST_STREAM, Arguments, Contract, Outcome, Reference
from grader.checks.python.function.trial import Case
from grader.checks.python.function.values import COLLECTIONS
from grader.engines.python import Failure
from grader.engines.python.outcomes import read, write
from grader.model.errors import AuthorError

FEW_CASES = 20
FURTHER_STEPS = 200_000
LONGEST_BAG = 500_000


class FunctionPlan(ProblemPlan):
    table: str
    """Arguments and outcomes, with their tuples and sets kept apart from lists."""
    further_table: str
    is_whole: bool
    """No input of the space is left out."""
    equality: Equality
    returns_nothing: bool
    """The solution only changes its arguments."""
    may_return_none: bool
    longest_stream: int
    parameters: tuple[str, ...]

    @cached_property
    def cases(self) -> list[Case]:
        return _cases(self.table)

    @cached_property
    def further(self) -> list[Case]:
        return _cases(self.further_table)

    def outline(self) -> list[str]:
        ends = " and ".join(f"`{shown(case.arguments, 60)}`" for case in (self.cases[0], self.cases[-1]))
        lines = [f"{len(self.cases)} inputs, between {ends}"]
        if len(self.cases) == 1:
            lines = [f"1 input, `{shown(self.cases[0].arguments, 120)}`"]
        if self.further:
            lines.append(f"{len(self.further):,} further inputs{', which leave none out' if self.is_whole else ''}")
        return lines

    def case_count(self) -> int:
        return 0 if self.is_whole else len(self.cases) + len(self.further)

    def completed(self, contract: Contract) -> Contract:
        """The contract, with the fields that were derived from the solution's results."""
        wanted = "nothing" if self.returns_nothing else contract.wanted
        return contract._replace(
            parameters=self.parameters,
            wanted=wanted,
            longest_stream=self.longest_stream,
            may_return_none=self.may_return_none,
        )


def _cases(table: str) -> list[Case]:
    return [Case(arguments, Outcome(*outcome)) for arguments, outcome in read(table)]


class Planner:
    def __init__(self, reference: Reference, contract: Contract, space_for: Callable[[Contract], InputSpace]) -> None:
        if contract.wanted == "items" and not contract.valid:  # a prefix cannot be compared as a bag
            contract = contract._replace(longest_stream=LONGEST_BAG)
        self._reference, self._contract, self._space = reference, contract, space_for(contract)
        self._warnings: list[str] = []

    def plan(self, examples: Sequence[str], cases: int | None, tolerance: Bounds, is_in_place: bool) -> FunctionPlan:
        basic = self._basic_cases(examples)
        inputs = self._space.further([case.arguments for case in basic], cases)
        further = self._further_cases(inputs)
        every, whole = [*basic, *further], self._space.whole
        if weak := _weakness(every):
            self._warnings.append(weak)
        results = [case.expected.value for case in every if case.expected.how != "raises"]
        return FunctionPlan(
            table=write(basic),
            further_table=write(further),
            is_whole=whole is not None and len(every) - len(examples) >= len(whole),
            equality=self._equality(every, tolerance),
            returns_nothing=is_in_place and not self._contract.valid and all(value is None for value in results),
            may_return_none=any(value is None for value in results),
            longest_stream=self._longest_stream(every),
            parameters=self._contract.parameters,
            warnings=tuple(self._warnings),
        )

    def _basic_cases(self, examples: Sequence[str]) -> list[Case]:
        reference, contract = self._reference, self._contract
        drawn = self._space.basic()
        answers = _require_results(drawn, reference.allows(contract, drawn), "the precondition", "precondition")
        allowed = [arguments for arguments, answer in zip(drawn, answers, strict=True) if answer is True]
        if not allowed and not examples:
            allowed = (self._space.whole or [])[:FEW_CASES]
        inputs = sorted(
            [*allowed[:MOST_BASIC], *(_example(contract, text) for text in examples)], key=self._space.order
        )
        if not inputs:
            raise AuthorError(f"no generated input meets the precondition. {self._space.remedy}", "precondition")
        outcomes = _require_results(inputs, reference.outcomes(contract, inputs), f"`{contract.function}`", "function")
        if opaque := first_opaque(outcomes):
            remedy = "Only plain values can be compared; for objects write an `adapter`."
            raise AuthorError(f"the solution returns an object of type `{opaque.type_name}`. {remedy}", "function")
        cases = [Case(arguments, Outcome(*outcome)) for arguments, outcome in zip(inputs, outcomes, strict=True)]
        if contract.valid:
            _check_solution_is_valid(reference, contract, _calls(cases))
        if len(allowed) < min(FEW_CASES, len(drawn) // 4) and self._space.whole is None:
            self._warnings.append(f"only {len(allowed)} generated inputs meet the precondition. {self._space.remedy}")
        return cases

    def _further_cases(self, inputs: list[Arguments]) -> list[Case]:
        """Cases for these inputs, except those on which the solution is slow or fails."""
        contract = self._contract._replace(budget=min(self._contract.budget or FURTHER_STEPS, FURTHER_STEPS))
        results = list(zip(inputs, self._reference.outcomes(contract, inputs), strict=True))
        for arguments, outcome in results:
            if isinstance(outcome, Failure) and not outcome.is_endless:
                self._leave_out(arguments, f"the solution fails on it: {in_words(outcome)}")
                break
        cases = [Case(arguments, Outcome(*outcome)) for arguments, outcome in results if not first_opaque(outcome)]
        if not contract.valid:
            return cases
        calls = _calls(cases)
        answers = zip(calls, self._reference.accepts(contract, calls), strict=True)
        refused = {source(each[:-1]): each[:-1] for each, answer in answers if answer is not True}
        if refused:
            self._leave_out(next(iter(refused.values())), "`valid` does not accept the solution's result.")
        return [case for case in cases if source(case.arguments) not in refused]

    def _leave_out(self, arguments: Arguments, why: str) -> None:
        self._warnings.append(f"`{call(self._contract.function, *arguments)}` and its like are left out, since {why}")

    def _equality(self, cases: list[Case], tolerance: Bounds) -> Equality:
        def reruns() -> Iterator[list[float]]:
            inputs = [case.arguments for case in cases]
            yield list(floats_in(self._reference.rounded(self._contract, inputs, "up")))
            yield list(floats_in(self._reference.rounded(self._contract, inputs, "down")))

        floats = list(floats_in([case.expected for case in cases]))
        has_floats = bool(floats) or tolerance != Bounds()
        return Equality(closeness=closeness_for(tolerance, floats, reruns), has_floats=has_floats)

    def _longest_stream(self, cases: list[Case]) -> int:
        """How many items of an iterator to read: more than the solution's longest collection has."""
        if self._contract.wanted != "items":
            return LONGEST_STREAM
        complete = (case.expected.value for case in cases if case.expected.how == "returns" or not self._contract.valid)
        return max([LONGEST_STREAM, *(2 * len(value) for value in complete if isinstance(value, COLLECTIONS))])


def _weakness(cases: list[Case]) -> str | None:
    if not cases[0].arguments:
        return None

    def keeps_arguments(case: Case) -> bool:
        return case.expected.afterwards is None or list(case.expected.afterwards) == list(case.arguments)

    # A stub changes no argument, so it is wrong wherever the solution does.
    plain = list(filter(keeps_arguments, cases))
    handed_back = Counter(
        place for case in plain for place, argument in enumerate(case.arguments) if argument == case.expected.value
    )
    right = {
        CONSTANT: most_alike(source((case.expected.how, case.expected.value)) for case in plain),
        UNCHANGED: max(handed_back.values(), default=0),
    }
    return stub_warning(right, len(cases), ("input", "inputs"), "Widen the types, or add `examples` or `inputs`.")


def _calls(cases: list[Case]) -> list[Arguments]:
    """What `valid` is asked about: the arguments, and then the result."""
    return [(*arguments, expected.value) for arguments, expected in cases if expected.how != "raises"]


def _check_solution_is_valid(reference: Reference, contract: Contract, calls: list[Arguments]) -> None:
    answers = _require_results(calls, reference.accepts(contract, calls), "`valid`", "valid")
    for each, answer in zip(calls, answers, strict=True):
        if answer is not True:
            said = f"`valid` refuses the solution's result for `{call(contract.function, *each[:-1])}`."
            raise AuthorError(f"{said} {reason_in(answer) or ''}".strip(), "valid")


def _example(contract: Contract, text: str) -> Arguments:
    example = arguments_in(text, contract.function)
    if example is not None and contract.takes(len(example)):
        return example
    form = f"{contract.function}({', '.join(contract.parameters)})"
    raise AuthorError(f"`{text}` must be a call like `{form}`, with a plain value for each argument.", "examples")


def _require_results(inputs: list[Arguments], outcomes: list[Any], what: str, key: str) -> list[Any]:
    for arguments, outcome in zip(inputs, outcomes, strict=True):
        if isinstance(outcome, Failure):
            raise AuthorError(f"{what} fails on `{shown(arguments)}`: {in_words(outcome)}", key)
    return outcomes
