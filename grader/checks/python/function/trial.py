"""Judges a call against the solution's."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple

from grader.checks._shrinking import CANDIDATES
from grader.checks.base import Bench
from grader.checks.python._shared.arguments import packed
from grader.checks.python._shared.author_code import first_opaque
from grader.checks.python._shared.case_scores import commonest
from grader.checks.python._shared.conditions import reason_in
from grader.checks.python._shared.examiner import Evidence, Trial
from grader.checks.python._shared.notation import call, shown, source
from grader.checks.python._shared.program import Fault
from grader.checks.python.function.comparison import Comparison, Equality
from grader.checks.python.function.reference import LARGEST_BATCH, Arguments, Contract, Outcome, Reference
from grader.checks.python.function.shrinking import complexity, variations
from grader.checks.python.function.types import Type
from grader.checks.python.function.values import COLLECTIONS
from grader.engines.python import Failure

Changes = Literal["ignored", "none", "same"]

STEPS_FOR_A_CALL = 100_000
MISSING_RETURN = "It returned `None`. Does every path end in a `return`? Printing a value does not return it."


class Case(NamedTuple):
    arguments: Arguments
    expected: Outcome


class FunctionTrial(Trial[Case]):
    case_noun = "inputs"
    may_leave_out = True
    largest_batch = LARGEST_BATCH

    def __init__(
        self,
        bench: Bench,
        contract: Contract,
        inputs: Type | None,
        compare: Comparison,
        changes: Changes,
        equality: Equality,
    ) -> None:
        """Without the type of the `inputs`, none is shrunk."""
        super().__init__(contract.function, contract.call(), contract.budget)
        self._bench, self._contract, self._inputs = bench, contract, inputs
        self._compare, self._changes, self._equality = compare, changes, equality
        self._answers: dict[str, object] = {}
        """The cached answers of `valid`, by the source text of arguments and result."""
        self._is_costly = False
        """The solution ran out of steps on a student's call, and is asked no more."""

    def sent(self, case: Case) -> object:
        return packed(case.arguments)

    def example(self, case: Case) -> object:
        return call(self.name, *case.arguments)

    def preview(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> None:
        results = ((case, Outcome.of(value)) for case, value in zip(cases, outcomes, strict=False))
        calls = [
            (*case.arguments, actual.value) for case, actual in results if actual and self._needs_valid(case, actual)
        ]
        if calls := [each for each in calls if source(each) not in self._answers]:
            answers = self._bench.tool(Reference).accepts(self._contract, calls)
            self._answers |= {source(each): answer for each, answer in zip(calls, answers, strict=True)}

    def fault(self, case: Case, value: Any) -> Fault | None:
        actual = Outcome.of(value)
        if actual is None or not self._has_right_result(case, actual):
            return self._wrong_result(case, actual)
        if self._changes == "none" and actual.afterwards != case.arguments:
            hint = "Its caller may still need the value. Work on a copy."
            return Fault("changed_argument", f"`{self.name}` changes its argument.", hint)
        if self._changes == "same" and not self._has_right_changes(case, actual):
            hint = "Assigning to a parameter does not change the caller's value."
            return Fault("wrong_answer", f"`{self.name}` does not leave its arguments as it should.", hint)
        return None

    def evidence(self, case: Case, outcome: Any) -> Evidence:
        query, actual = call(self.name, *case.arguments), Outcome.of(outcome)
        expected = ("a result such as " if self._contract.valid else "") + case.expected.in_words()
        if actual and self._has_right_result(case, actual):
            right = case.arguments if self._changes == "none" else case.expected.afterwards
            return Evidence(
                query=query,
                expected=f"afterwards the arguments are {shown(right)}",
                actual=f"they are {shown(actual.afterwards)}",
                snippet=[f"arguments = {source(case.arguments)}", f"{self.name}(*arguments)", "print(arguments)"],
            )
        shown_call = f"list({query})" if actual and actual.how == "yields" else f"repr({query})"
        return Evidence(query, [f"print({shown_call})"], expected, actual and self._with_reason(case, actual))

    def numbers(self, case: Case) -> Iterator[int]:
        return (argument for argument in case.arguments if isinstance(argument, int))

    def simpler(self, case: Case) -> Iterator[Case]:
        if (declared := self._inputs) is None:
            return
        limit = complexity(case.arguments)
        untried = (each for each in variations(case.arguments) if declared.contains(each) and complexity(each) < limit)
        while inputs := list(islice(untried, CANDIDATES)):
            reference = self._bench.tool(Reference)
            allowed = zip(inputs, reference.allows(self._contract, inputs), strict=True)
            inputs = [arguments for arguments, answer in allowed if answer is True]
            for arguments, value in zip(inputs, reference.outcomes(self._contract, inputs), strict=True):
                if (expected := Outcome.of(value)) and not first_opaque(value):
                    yield Case(arguments, expected)

    def stubs(self, cases: Sequence[Case], outcomes: Sequence[Any]) -> Iterator[list[Any]]:
        """Those that return a constant or one of their arguments, and change nothing."""
        unchanged = [case.arguments if self._contract.is_watching else None for case in cases]
        own = commonest(actual[:2] for actual in map(Outcome.of, outcomes) if actual)
        expected = commonest(case.expected[:2] for case in cases)
        for how, value in [*expected, *(ending for ending in own if ending not in expected)]:
            yield [(how, value, afterwards) for afterwards in unchanged]
        for place in range(min(len(case.arguments) for case in cases)):
            if any(source(case.arguments[place]) == source(case.expected.value) for case in cases):
                pairs = zip(cases, unchanged, strict=True)
                yield [("returns", case.arguments[place], afterwards) for case, afterwards in pairs]

    @property
    def knows_results(self) -> bool:
        return self._changes != "same" and "." not in self.name

    def right_result(self, arguments: Arguments) -> tuple[str, Any] | None:
        if self._is_costly or first_opaque(arguments) or (self._inputs and not self._inputs.contains(arguments)):
            return None
        reference, contract = self._bench.tool(Reference), self._contract._replace(budget=STEPS_FOR_A_CALL)
        [answer] = reference.allows(contract, [arguments])
        if answer is True:
            [answer] = reference.outcomes(contract, [arguments])
        self._is_costly = isinstance(answer, Failure) and answer.is_endless
        outcome = Outcome.of(answer)
        return (outcome.how, outcome.value) if outcome and not first_opaque(answer) else None

    def _has_right_result(self, case: Case, actual: Outcome) -> bool:
        if not self._needs_valid(case, actual):
            is_same = self._equality.same(case.expected.value, actual.value, self._compare)
            return is_same and self._ends_alike(case.expected, actual)
        return self._answer_of_valid(case, actual) is True

    def _answer_of_valid(self, case: Case, actual: Outcome) -> object:
        self.preview([case], [tuple(actual)])
        return self._answers[source((*case.arguments, actual.value))]

    def _with_reason(self, case: Case, actual: Outcome) -> str:
        reason = self._needs_valid(case, actual) and reason_in(self._answer_of_valid(case, actual))
        return f"{actual.in_words()}   ({reason})" if reason else actual.in_words()

    def _has_right_changes(self, case: Case, actual: Outcome) -> bool:
        """Where the arguments are the only result, `compare` is about them."""
        right, found = case.expected.afterwards, actual.afterwards
        how: Comparison = self._compare if self._contract.wanted == "nothing" else "equal"
        is_shaped = type(found) is tuple and len(found) == len(right)
        return is_shaped and all(self._equality.same(*pair, how) for pair in zip(right, found, strict=True))

    def _ends_alike(self, expected: Outcome, actual: Outcome) -> bool:
        if self._contract.wanted == "items" and "raises" not in (expected.how, actual.how):
            return True
        return expected.how == actual.how

    def _needs_valid(self, case: Case, actual: Outcome) -> bool:
        """Whether the result differs from the solution's, and `valid` has to decide."""
        if not self._contract.valid or "raises" in (case.expected.how, actual.how):
            return False
        return actual.value != case.expected.value and not first_opaque(actual.value)

    def _is_of_wrong_type(self, expected: Any, actual: Any) -> bool:
        if self._contract.wanted == "items" and isinstance(expected, COLLECTIONS):
            return not isinstance(actual, COLLECTIONS)
        return expected is not None and type(actual) is not type(expected)

    def _wrong_result(self, case: Case, actual: Outcome | None) -> Fault:
        what, hint = "returns a wrong result", None
        if case.expected.how == "raises":
            what = f"does not raise `{case.expected.value}` where it should"
        elif actual and actual.how == "raises":
            what = "raises an exception where it should give a result"
        elif actual and actual.value is None:
            hint = None if self._contract.may_return_none else MISSING_RETURN
        elif actual and not self._ends_alike(case.expected, actual):
            wanted = (
                "an iterator" if case.expected.how == "yields" else f"of type `{type(case.expected.value).__name__}`"
            )
            hint = f"The result should be {wanted}."
        elif actual and self._is_of_wrong_type(case.expected.value, actual.value):
            hint = f"The result should be of type `{type(case.expected.value).__name__}`."
        return Fault("wrong_answer", f"`{self.name}` {what}.", hint)
