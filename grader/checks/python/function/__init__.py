"""`check: function`: any function of plain values, against the solution."""

from contextlib import ExitStack, closing
from functools import partial
from typing import Self

from pydantic import Field, field_validator, model_validator

from grader.checks._floats import Bounds, Tolerance
from grader.checks._parts import HasParts, PartKeys
from grader.checks.base import Bench, Verdict
from grader.checks.python._shared.conditions import Expression, checked_expression, without_reason
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import FurtherCases
from grader.checks.python._shared.input_generator import GeneratorName, InputGenerator
from grader.checks.python._shared.problem import SHARED_KINDS, Name, PythonProblem, Target
from grader.checks.python._shared.program import Program
from grader.checks.python.function.comparison import Comparison
from grader.checks.python.function.declarations import Declarations
from grader.checks.python.function.generated_inputs import GeneratedInputs
from grader.checks.python.function.input_space import InputSpace
from grader.checks.python.function.parts import members, plan_of_part
from grader.checks.python.function.plan import FunctionPlan, Planner
from grader.checks.python.function.reference import Contract, Reference
from grader.checks.python.function.trial import Changes, FunctionTrial
from grader.checks.python.function.typed_inputs import TypedInputs
from grader.checks.python.function.types import Record
from grader.model.errors import AuthorError
from grader.model.material import From, Material

COMPARISONS = {
    "equal": "Your result must equal the solution's.",
    "bag": "Your result must have the solution's items, each as often, in any order.",
    "set": "Your result must have the solution's items, in any order and as often as you like.",
}
RESULT_IS_TAKEN = "`valid` uses the name `result`. Give the parameter another."
CHANGES = {
    "none": "Leave the arguments as they are.",
    "same": "Change the arguments in place, as the solution does. If it returns nothing, your result is ignored.",
}


class Function(HasParts, PythonProblem[FunctionPlan]):
    """Any function of plain values. It must do what the solution does, on inputs that you declare or generate."""

    plan_type = FunctionPlan
    kinds = ("wrong_answer", "changed_argument", *SHARED_KINDS)

    function: Target = Field(description="Its name in the submitted file, or `Class.method`.")
    arguments: dict[Name, str] | None = Field(
        default=None,
        description="Each parameter's type, in order: `{items: 'list[int]', n: int}`. With `inputs`, it only tells "
        "students about the parameters.",
    )
    inputs: GeneratorName = Field(
        default=None,
        description="`FILE:NAME`, a generator `NAME(random, size)` that returns the arguments of one call as a tuple.",
    )
    precondition: Expression | None = Field(
        default=None,
        description="A Python expression over the parameters and the solution's names. Only inputs of which it is "
        "true are used.",
    )
    compare: Comparison = Field(
        default="equal", description="`equal`; or, for a collection in any order, `bag` or `set`."
    )
    valid: Expression | None = Field(
        default=None,
        description="For tasks with many right results: an expression like `precondition`, also over `result`. "
        "A comma and a text may follow, as in an `assert`, to tell the student why it is false.",
    )
    raises: tuple[Name, ...] = Field(
        default=(), description="Exceptions that are answers: where the solution raises one, so must the student."
    )
    changes: Changes = Field(
        default="ignored",
        description="Changes to the arguments are `ignored`, must be `none`, or must be the `same` as the solution's.",
    )
    examples: tuple[str, ...] = Field(
        default=(), description="Inputs as calls: `median([1, 2, 30])`. They may lie outside the types, or stand alone."
    )
    size: int = Field(
        default=8,
        ge=1,
        le=200,
        description="The longest collection or string; `int` reaches twice as far. With `inputs`, the largest `size`.",
    )
    cases: FurtherCases = None
    tolerance: Tolerance = Bounds()

    @model_validator(mode="after")
    def _one_way_to_judge(self) -> Self:
        if self.valid and self.compare != "equal":
            raise ValueError("use `valid` or `compare`, not both.")
        if self.valid and "result" in (self.arguments or ()):
            raise ValueError(RESULT_IS_TAKEN)
        if self.arguments is None and not self.inputs and not self.examples:
            raise ValueError("say what it is called with: add `arguments`, `inputs` or `examples`.")
        return self

    @field_validator("parts")
    @classmethod
    def _conditions_are_expressions(cls, parts: dict[str, PartKeys]) -> dict[str, PartKeys]:
        for text in (text for part in parts.values() for text in (part.when, part.valid) if text):
            checked_expression(text)
        return parts

    def headline(self) -> str:
        if self.arguments is None:
            return f"{self.function}(…)"
        return f"{self.function}({', '.join(f'{name}: {written}' for name, written in self.arguments.items())})"

    def rules(self, material: Material) -> list[str]:
        named = {name: written for name, written in material.types.items() if not isinstance(written, From)}
        rules = [f"The type `{name}` is `{' | '.join(written)}`." for name, written in named.items()]
        rules += [f"It is called only where `{self.precondition}`."] if self.precondition else []
        if self.valid:
            rules.append(f"Any `result` is right of which `{without_reason(self.valid)}`.")
        else:
            rules += [COMPARISONS[self.compare], self.tolerance.rule()]
        rules += [f"Raise `{name}` exactly where the statement asks for it." for name in self.raises]
        rules += [CHANGES[self.changes]] if self.changes in CHANGES else []
        ending = self.ending_rule()
        rules.append(ending.replace("no exception", "no other exception") if self.raises else ending)
        return [*rules, *self.parts_rules(self.points, "inputs")]

    def compile(self, bench: Bench) -> FunctionPlan:
        reference, contract = bench.tool(Reference), self._contract()
        if self.arguments is None:
            contract = contract._replace(parameters=reference.parameters(contract))
            if self.valid and "result" in contract.parameters:
                raise AuthorError(RESULT_IS_TAKEN, "valid")
        with ExitStack() as stack:
            planner = Planner(reference, contract, partial(self._space, bench, stack))
            plan = planner.plan(self.examples, self.cases, self.tolerance, is_in_place=self.changes == "same")
        if not self.parts:
            return plan
        cases = [*plan.cases, *plan.further]
        return self.with_part_cases(plan, len(cases), partial(members, reference, plan.completed(contract), cases))

    def grade(self, plan: FunctionPlan, bench: Bench) -> Verdict:
        contract, inputs = plan.completed(self._contract()), self._types(bench.material)
        trial = FunctionTrial(bench, contract, inputs, self.compare, self.changes, plan.equality)
        return Examiner(bench.tool(Program), trial, self.measured_by).examine(plan.cases, plan.further).verdict()

    def part(self, name: str, plan: FunctionPlan, bench: Bench) -> tuple[Self, FunctionPlan]:
        part = self.parts[name]
        conditions = [f"({without_reason(each)}\n)" for each in (self.precondition, part.when) if each]
        changed: dict[str, object] = {"parts": {}, "precondition": " and ".join(conditions) or None}
        if part.valid:
            changed |= {"valid": part.valid, "changes": "same" if plan.returns_nothing else "ignored"}
        return self.model_copy(update=changed), plan_of_part(plan, name)

    def shown_condition(self, text: str) -> str:
        return without_reason(text)

    def _contract(self) -> Contract:
        return Contract(
            function=self.function,
            parameters=tuple(self.arguments or ()),
            precondition=self.precondition,
            valid=self.valid,
            raises=self.raises,
            is_watching=self.changes != "ignored",
            budget=self.budget,
            wanted="items" if self.valid or self.compare != "equal" else "result",
            has_fixed_arity=self.arguments is not None,
        )

    def _space(self, bench: Bench, stack: ExitStack, contract: Contract) -> InputSpace:
        reference = bench.tool(Reference)
        if self.inputs:
            generator = stack.enter_context(closing(InputGenerator(bench, self.inputs, self.size)))
            return GeneratedInputs(reference, contract, generator)
        if types := self._types(bench.material):
            return TypedInputs(reference, contract, types, self.size, bench.seed)
        return InputSpace(reference, contract)

    def _types(self, material: Material) -> Record | None:
        if self.inputs or self.arguments is None:
            return None
        declarations = Declarations(material)
        return Record([declarations.read(written, "arguments") for written in self.arguments.values()])


PROBLEM = Function
