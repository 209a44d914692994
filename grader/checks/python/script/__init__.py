"""`check: script`: a file that is run as a command, and judged by what it prints or writes."""

from contextlib import closing
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from grader.checks._allowance import RULE
from grader.checks._credit import CreditKey
from grader.checks._floats import Bounds, Tolerance
from grader.checks.base import Bench, Verdict
from grader.checks.python._shared.adapter import adapter_of
from grader.checks.python._shared.conditions import Expression, without_reason
from grader.checks.python._shared.examiner import Examiner
from grader.checks.python._shared.further_cases import MOST_CASES
from grader.checks.python._shared.input_generator import GeneratorName, InputGenerator
from grader.checks.python._shared.problem import SHARED_KINDS, PythonProblem
from grader.checks.python._shared.program import given_files
from grader.checks.python.script.comparison import Comparison, TextEquality
from grader.checks.python.script.contract import NOT_FILES, Contract
from grader.checks.python.script.plan import ScriptPlan, plan_of
from grader.checks.python.script.programs import ScriptProgram
from grader.checks.python.script.runs import FileName, Run, WrittenExample
from grader.checks.python.script.trial import ScriptTrial
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding
from grader.model.wording import as_code, listed, suggestion

COMPARISONS = {
    "lines": "It must have the solution's lines. Spaces at their ends, and blank lines at the start and end, are free.",
    "words": "It must have the solution's words, with any spaces and line breaks between them.",
    "bag": "It must have the solution's lines, in any order. Blank lines and spaces at the ends of lines are free.",
    "exact": "It must be exactly the solution's.",
}
OUTPUTS = {"stdout": "what it prints", "stderr": "its standard error", "status": "its exit status"}
ONE_OR_MORE = BeforeValidator(
    lambda written: [written] if isinstance(written, str) else written, json_schema_input_type=str | list[str]
)


class Script(CreditKey, PythonProblem[ScriptPlan]):
    """A file that is run as `python3 FILE ARGUMENTS`. What it prints or writes must be what the solution does."""

    plan_type = ScriptPlan
    kinds = ("wrong_answer", *SHARED_KINDS)

    file: str = Field(description="The submitted file to run.")
    examples: tuple[WrittenExample, ...] = Field(
        default=(),
        description="Runs: each its arguments, or `{arguments: …, stdin: …, files: …}`. Without these and `inputs`, "
        "the file is run once, with nothing.",
    )
    inputs: GeneratorName = Field(
        default=None,
        description="`FILE:NAME`, a generator `NAME(random, size)` that returns a run: a tuple of arguments, or a dict "
        "like an example.",
    )
    size: int = Field(default=8, ge=1, le=200, description="The largest `size` that the generator gets.")
    cases: int = Field(default=100, ge=0, le=MOST_CASES, description="How many runs to draw from the generator.")
    output: Annotated[tuple[FileName, ...], ONE_OR_MORE] = Field(
        default=("stdout",),
        min_length=1,
        description="What is judged, or a list: `stdout`, `stderr`, `status`, or a file that the program writes.",
    )
    compare: Comparison = Field(
        default="lines",
        description="`lines`: without spaces at their ends, or blank lines at the start and end. `words`: with any "
        "white space. `bag`: lines in any order. `exact`: every character.",
    )
    ignore: Annotated[tuple[Annotated[str, Field(min_length=1)], ...], ONE_OR_MORE] = Field(
        default=(), description="Lines that hold one of these texts are not compared, such as `running_time:`."
    )
    prompts: Literal["ignored", "compared"] = Field(
        default="ignored", description="Whether the prompts that `input` prints have to be the solution's."
    )
    valid: Expression | None = Field(
        default=None,
        description="For tasks with many right outputs: a Python expression over `arguments`, `stdin`, `files`, "
        "`result`, the solution's output `expected`, and the solution's names. A comma and a reason may follow.",
    )
    tolerance: Tolerance = Bounds()

    @model_validator(mode="after")
    def _outputs_differ(self) -> Self:
        if len(set(self.output)) < len(self.output):
            raise ValueError("`output` names something twice.")
        return self

    def headline(self) -> str:
        return f"python3 {self.file}"

    def rules(self, material: Material) -> list[str]:
        judged = listed(OUTPUTS.get(name, f"the file `{name}` that it writes") for name in self.output)
        rules = [f"`{self.file}` is run as a command, in its own folder. Its output is {judged}."]
        if self.valid:
            rules.append(f"Any output is right of which `{without_reason(self.valid)}`, with it as `result`.")
        else:
            rules.append(COMPARISONS[self.compare])
        if self.ignore:
            rules.append(f"Lines that hold {listed(as_code(self.ignore), 'or')} are not compared.")
        if "stdout" in self.output and self.prompts == "ignored":
            rules.append("The prompts that you give to `input` are free.")
        if "tolerance" in self.model_fields_set:
            rules.append(self.tolerance.rule())
        return [*rules, self.ending_rule(), *self.credit_rules("runs")]

    def ending_rule(self) -> str:
        manners = "raise no exception, and read no more input than there is."
        if self.budget is None:
            return f"Each run must end, {manners} {RULE}"
        return f"Each run must end within {self.budget:,} steps (turns of loops and calls in your code), {manners}"

    def compile(self, bench: Bench) -> ScriptPlan:
        scripts = [path for path in bench.material.submit if path.endswith(".py")]
        if self.file not in scripts:
            raise AuthorError(f"`{self.file}` is not a Python file of `submit`{suggestion(self.file, scripts)}", "file")
        has_tolerance = "tolerance" in self.model_fields_set
        equality = TextEquality(how=self.compare, ignored=self.ignore, has_tolerance=has_tolerance)
        return plan_of(bench, self._contract(bench), self._runs(bench), equality, self.tolerance)

    def grade(self, plan: ScriptPlan, bench: Bench) -> Verdict:
        if self.file not in bench.program:
            return Verdict(0, 0, (Finding(kind="not_defined", message=f"`{self.file}` was not handed in."),))
        trial = ScriptTrial(bench, self._contract(bench), plan)
        return Examiner(bench.tool(ScriptProgram), trial, self.credit).examine(plan.cases).verdict()

    def _runs(self, bench: Bench) -> list[Run]:
        """The smallest first, so that the first failure is the smallest. Examples come after the generator's."""
        sized = [(self.size + 1, Run.of(example, bench.material, "examples")) for example in self.examples]
        if self.inputs:
            with closing(InputGenerator(bench, self.inputs, self.size)) as generator:
                sized += [(size, Run.generated(value, bench.material)) for size, value in generator.draw(self.cases)]
        ordered = sorted(sized, key=lambda each: (each[0], each[1].length))
        return list({repr(run): run for _, run in ordered}.values()) or [Run()]

    def _contract(self, bench: Bench) -> Contract:
        kept = {*NOT_FILES, *given_files(bench.material), *bench.material.submit}
        return Contract(
            file=self.file,
            adapter=adapter_of(bench),
            outputs=self.output,
            stale=tuple(name for name in self.output if name not in kept),
            compares_prompts=self.prompts == "compared",
            valid=self.valid,
            budget=self.budget,
        )


PROBLEM = Script
