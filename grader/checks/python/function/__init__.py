"""`check: function`: any function of plain values, against the solution."""

import ast
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from grader.checks._floats import Bounds, Tolerance
from grader.checks.base import Bench, Verdict
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import FurtherCases
from grader.checks.python._shared.problem import SHARED_KINDS, Name, PythonProblem
from grader.checks.python._shared.program import Program
from grader.checks.python.function.comparison import Comparison
from grader.checks.python.function.declarations import Declarations
from grader.checks.python.function.plan import FunctionPlan, Planner
from grader.checks.python.function.reference import Contract, Reference
from grader.checks.python.function.trial import Changes, FunctionTrial
from grader.checks.python.function.types import Record
from grader.model.material import From, Material

COMPARISONS = {
    "equal": "Your result must equal the solution's.",
    "bag": "Your result must have the solution's items, each as often, in any order.",
    "set": "Your result must have the solution's items, in any order and as often as you like.",
}
CHANGES = {
    "none": "Leave the arguments as they are.",
    "same": "Change the arguments in place, as the solution does. If it returns nothing, your result is ignored.",
}


def _an_expression(text: str) -> str:
    try:
        ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise ValueError(f"`{text}` is not a Python expression: {error.msg}.") from None
    return text.strip()


Expression = Annotated[str, AfterValidator(_an_expression)]


class Function(PythonProblem[FunctionPlan]):
    """Any function of plain values. It must do what the solution does, on inputs made from declared types."""

    plan_type = FunctionPlan
    kinds = ("wrong_answer", "changed_argument", *SHARED_KINDS)

    function: Name = Field(description="Its name in the submitted file.")
    arguments: dict[Name, str] = Field(description="Each parameter's type, in order: `{items: 'list[int]', n: int}`.")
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
        description="For tasks with many right results: an expression like `precondition`, also over `result`.",
    )
    raises: tuple[Name, ...] = Field(
        default=(), description="Exceptions that are answers: where the solution raises one, so must the student."
    )
    changes: Changes = Field(
        default="ignored",
        description="Changes to the arguments are `ignored`, must be `none`, or must be the `same` as the solution's.",
    )
    examples: tuple[str, ...] = Field(
        default=(), description="More inputs, as calls: `median([1, 2, 30])`. They may lie outside the types."
    )
    size: int = Field(
        default=8, ge=1, le=200, description="The longest collection or string; `int` reaches twice as far."
    )
    cases: FurtherCases = None
    tolerance: Tolerance = Bounds()

    @model_validator(mode="after")
    def _one_way_to_judge(self) -> Self:
        if self.valid and self.compare != "equal":
            raise ValueError("use `valid` or `compare`, not both.")
        if self.valid and "result" in self.arguments:
            raise ValueError("`valid` uses the name `result`. Give the parameter another.")
        return self

    def headline(self) -> str:
        return f"{self.function}({', '.join(f'{name}: {written}' for name, written in self.arguments.items())})"

    def rules(self, material: Material) -> list[str]:
        named = {name: written for name, written in material.types.items() if not isinstance(written, From)}
        rules = [f"The type `{name}` is `{' | '.join(written)}`." for name, written in named.items()]
        rules += [f"It is called only where `{self.precondition}`."] if self.precondition else []
        rules.append(f"Any `result` is right of which `{self.valid}`." if self.valid else COMPARISONS[self.compare])
        rules += [] if self.valid else [self.tolerance.rule()]
        rules += [f"Raise `{name}` exactly where the statement asks for it." for name in self.raises]
        rules += [CHANGES[self.changes]] if self.changes in CHANGES else []
        ending = self.ending_rule()
        return [*rules, ending.replace("no exception", "no other exception") if self.raises else ending]

    def compile(self, bench: Bench) -> FunctionPlan:
        planner = Planner(bench.tool(Reference), self._contract(), self._inputs(bench.material), self.size)
        return planner.plan(self.examples, self.cases, self.tolerance, is_in_place=self.changes == "same")

    def grade(self, plan: FunctionPlan, bench: Bench) -> Verdict:
        contract, inputs = plan.completed(self._contract()), self._inputs(bench.material)
        trial = FunctionTrial(bench, contract, inputs, self.compare, self.changes, plan.equality)
        return Examiner(bench.tool(Program), trial).examine(plan.cases, plan.further).verdict()

    def _contract(self) -> Contract:
        return Contract(
            function=self.function,
            parameters=tuple(self.arguments),
            precondition=self.precondition,
            valid=self.valid,
            raises=self.raises,
            is_watching=self.changes != "ignored",
            budget=self.budget,
            wanted="items" if self.valid or self.compare != "equal" else "result",
        )

    def _inputs(self, material: Material) -> Record:
        declarations = Declarations(material)
        return Record([declarations.read(written, "arguments") for written in self.arguments.values()])


PROBLEM = Function
