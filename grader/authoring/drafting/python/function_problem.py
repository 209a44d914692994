"""Drafts the keys of `check: function`, from the best source of inputs on which the solution works."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest
from typing import Any

from grader.authoring.drafting.python import types
from grader.authoring.drafting.python.calls import MANY, Recorded
from grader.authoring.drafting.python.solution import Solution, has_result, parameters_of, raised_by
from grader.checks.python._shared.notation import call, source
from grader.model.wording import as_code, listed

MOST_EXAMPLES, MOST_RECORDED = 12, 200
MANY_RESULTS = re.compile(
    r"\b(?:max|min|sorted)\(.*key=|random|best|optimal|minimax|solve|search|backtrack", re.IGNORECASE
)

Keys = dict[str, Any]
Trial = Callable[[Keys], str | None]
"""What is wrong with a problem that has these keys, if anything."""


@dataclass
class FunctionProblem:
    keys: Keys
    questions: list[str] = field(default_factory=list)
    generator: str | None = None
    """The source of the generator that `inputs` names."""


class FunctionDrafter:
    def __init__(self, solution: Solution, name: str, calls: list[Recorded], generator_file: str) -> None:
        self._solution, self._name, self._calls, self._file = solution, name, calls, generator_file
        self._function = function = solution.functions[name]
        self._annotated = {
            each.arg: types.annotated(each.annotation, solution)
            for each in (*function.args.posonlyargs, *function.args.args)
        }
        required = len(self._annotated) - len(function.args.defaults)
        self._count = max([required, *(len(each.arguments) for each in calls)])
        """Parameters with a default are left out, unless a call gives them."""
        self.parameters = parameters_of(function)[: self._count]
        self.guessed = [name for name in self.parameters if not self._annotated[name] and not calls]

    def arguments(self) -> dict[str, str]:
        values = [
            [each.arguments[place] for each in self._calls if place < len(each.arguments)]
            for place in range(self._count)
        ]
        return {
            name: self._annotated[name] or (types.inferred(seen) if seen else types.guessed(name))
            for name, seen in zip(self.parameters, values, strict=False)
        }

    def problem(self, arguments: dict[str, str], trial: Trial) -> FunctionProblem:
        judging, questions = self._judging(), self._questions()
        fault = None
        for candidate in self._candidates(arguments):
            recorded = {"examples": self._as_examples(self._sample()), "arguments": None, "inputs": None}
            if (said := trial(candidate.keys | judging | (recorded if candidate.generator else {}))) is None:
                return FunctionProblem(candidate.keys | judging, candidate.questions + questions, candidate.generator)
            fault = fault or said
        if self._calls:  # few real calls are a better start than none
            problem = self._from_calls(arguments)
            problem.questions += questions
        else:
            problem = unwritten(self._name, self.parameters, self._file)
            problem.questions = [f"{problem.questions[0]} Guessed inputs were tried: {fault}", *questions]
        problem.keys |= judging
        return problem

    def _candidates(self, arguments: dict[str, str]) -> Iterator[FunctionProblem]:
        is_annotated = all(self._annotated[name] for name in self.parameters)
        is_structured = any(map(types.is_structured, arguments.values()))
        prefers_calls = is_structured and len(self._calls) >= (MANY if is_annotated else 1)
        if prefers_calls:
            yield self._from_calls(arguments)
        written = [each for each in self._calls if each.origin == "written" and 0 < len(each.arguments) == self._count]
        examples = {"examples": self._as_examples(written[:MOST_EXAMPLES])} if written else {}
        questions = []
        if self.guessed:
            questions.append(f"The type of {listed(as_code(self.guessed))} is a guess from the name. Is it right?")
        elif is_structured or not is_annotated:
            questions.append("Is every value of these types a fair input? If not, add a `precondition`.")
        yield FunctionProblem({"arguments": arguments, **examples}, questions)
        if (narrower := {name: types.narrowed(each) for name, each in arguments.items()}) != arguments:
            question = "The solution fails on some inputs, so zero and empty ones are left out. Is that meant?"
            yield FunctionProblem({"arguments": narrower, **examples}, [*questions, question])
        if self._calls and not prefers_calls:
            yield self._from_calls(arguments)

    def _from_calls(self, arguments: dict[str, str]) -> FunctionProblem:
        calls = self._sample()
        if len(calls) <= MOST_EXAMPLES:
            question = "Only these examples are tried. For more inputs, write a generator and name it in `inputs`."
            return FunctionProblem({"examples": self._as_examples(calls)}, [question])
        table = f"{self._name.upper()}_CALLS"
        rows = "".join(f"    {source(each.arguments)},\n" for each in calls)
        generator = (
            f"def {self._name}_inputs(random, size):\n    return random.choice({table})\n\n\n{table} = [\n{rows}]"
        )
        question = f"Its inputs are {len(calls)} calls recorded from the solution. Are they fair, and varied enough?"
        return FunctionProblem(
            {"arguments": arguments, "inputs": f"{self._file}:{self._name}_inputs"}, [question], generator
        )

    def _sample(self) -> list[Recorded]:
        """The author's own calls, and then calls with each result in turn, so that rare results are among them."""
        by_result: dict[str, list[Recorded]] = {}
        for each in self._calls:
            by_result.setdefault(source((each.raised, each.result)), []).append(each)
        spread = (alike[:: 1 + len(alike) // MOST_RECORDED] for alike in by_result.values())
        in_turn = (each for each in chain.from_iterable(zip_longest(*spread)) if each and each.origin != "written")
        return list(islice(chain((each for each in self._calls if each.origin == "written"), in_turn), MOST_RECORDED))

    def _as_examples(self, calls: list[Recorded]) -> list[str]:
        return [call(self._name, *each.arguments) for each in calls]

    def _judging(self) -> Keys:
        keys: Keys = {}
        results = [each.result for each in self._calls if not each.raised]
        if results and all(isinstance(result, set | frozenset) for result in results):
            keys["compare"] = "set"
        if raised := raised_by(self._function):
            keys["raises"] = raised
        if not has_result(self._function):
            keys["changes"] = "same"
        return keys

    def _questions(self) -> list[str]:
        questions = []
        if MANY_RESULTS.search(ast.unparse(self._function)) and has_result(self._function):
            questions.append("Can other results than the solution's be right? Then say which in `valid`.")
        if raised := [name for name in raised_by(self._function) if name != "Exception"]:
            questions.append(
                f"Must students raise {listed(as_code(raised))} too? For any exception, write `Exception`."
            )
        has_changed = any(each.has_changed_arguments for each in self._calls)
        if has_result(self._function) and has_changed:
            questions.append("The solution changes its arguments. If students must too, add `changes: same`.")
        if self._calls and not has_result(self._function) and not has_changed:
            questions.append("It returns nothing and changes no argument, so any program passes. Delete the problem?")
        return questions


def unwritten(target: str, parameters: list[str], generator_file: str) -> FunctionProblem:
    """A problem that `grader verify` refuses until the author has written its generator."""
    name = f"{target.replace('.', '_').lower()}_inputs"
    arguments = ", ".join(parameters) + ("," if len(parameters) == 1 else "")
    generator = (
        f'def {name}(random, size):\n    raise NotImplementedError("write this generator, to return ({arguments})")'
    )
    question = f"What is it called with? Write `{name}` in {generator_file}."
    return FunctionProblem({"inputs": f"{generator_file}:{name}"}, [question], generator)
