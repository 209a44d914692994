"""The runs on which a script is tried, with the solution's output on each."""

from collections.abc import Iterator, Sequence
from typing import Any

from grader.checks._floats import Bounds, closeness_for
from grader.checks._stubs import CONSTANT, most_alike, stub_warning
from grader.checks.base import Bench, ProblemPlan
from grader.checks.python._shared.author_code import AUTHOR_STEPS, in_words
from grader.checks.python._shared.conditions import reason_in
from grader.checks.python.script.comparison import TextEquality
from grader.checks.python.script.contract import Contract, Output
from grader.checks.python.script.programs import ScriptSolution, answers_of_valid
from grader.checks.python.script.runs import Run
from grader.engines.python import Failure
from grader.model.errors import AuthorError
from grader.model.report import Value
from grader.model.wording import counted, shortened

LONGEST_OUTPUT = 250_000
"""Characters in one output of the solution."""
SMALL_BATCH = 8


class Case(Value):
    run: Run
    expected: Output


class ScriptPlan(ProblemPlan):
    cases: tuple[Case, ...]
    equality: TextEquality
    longest: int
    """No right output is this long, so the sandbox cuts texts here."""

    def case_count(self) -> int:
        return len(self.cases)

    def outline(self) -> list[str]:
        ends = dict.fromkeys(shortened(case.run.command("FILE"), 70) for case in (self.cases[0], self.cases[-1]))
        return [f"{counted(len(self.cases), 'run')}, such as {' and '.join(f'`{end}`' for end in ends)}"]


def plan_of(
    bench: Bench, contract: Contract, runs: Sequence[Run], equality: TextEquality, bounds: Bounds
) -> ScriptPlan:
    """Raises `AuthorError`."""
    cases = [
        Case(run=run, expected=_checked(contract, run, outcome))
        for run, outcome in zip(runs, _outcomes(bench, contract, runs), strict=False)
    ]
    for place, name in enumerate(contract.outputs):
        if name != "stderr" and not any(case.expected.texts[place] for case in cases):
            remedy = "Name the files that it writes in `output`." if name == "stdout" else "Is the name right?"
            raise AuthorError(f"the solution never writes anything to `{name}`. {remedy}", "output")
    if contract.valid:
        _check_solution_is_valid(bench, contract, cases)

    def floats(outputs: Sequence[Output | None]) -> list[float]:
        texts = (text for output in outputs if output for text in output.texts if text)
        return [number for text in texts for number in equality.floats_in(text)]

    def reruns() -> Iterator[list[float]]:
        for direction in ("up", "down"):
            yield floats([contract.output(each) for each in _outcomes(bench, contract, runs, direction)])

    closeness = closeness_for(bounds, floats([case.expected for case in cases]), reruns)
    longest = max(len(text or "") for case in cases for text in (*case.expected.texts, case.expected.with_prompts))
    return ScriptPlan(
        cases=tuple(cases),
        equality=equality.model_copy(update={"closeness": closeness}),
        longest=min(4 * longest + 50_000, 2 * LONGEST_OUTPUT),
        warnings=tuple(_warnings(bench, contract, cases)),
    )


def _outcomes(bench: Bench, contract: Contract, runs: Sequence[Run], rounding: str | None = None) -> list[Any]:
    """The solution's, up to its first failure."""
    session, call = bench.tool(ScriptSolution).session, contract.call(LONGEST_OUTPUT, rounding)
    outcomes: list[Any] = []
    while batch := [run.sent() for run in runs[len(outcomes) : len(outcomes) + SMALL_BATCH]]:
        outcomes += session.run(call, batch, contract.budget or AUTHOR_STEPS, "forked")
        if any(isinstance(outcome, Failure) for outcome in outcomes[-SMALL_BATCH:]):
            break
    return outcomes


def _checked(contract: Contract, run: Run, outcome: Any) -> Output:
    command = shortened(run.command(contract.file), 200)
    if isinstance(outcome, Failure):
        raise AuthorError(f"the solution fails on `{command}`: {in_words(outcome)}", "file")
    output = contract.output(outcome)
    if output is None or any(len(text or "") >= LONGEST_OUTPUT for text in output.texts):
        raise AuthorError(f"the solution writes over {LONGEST_OUTPUT:,} characters on `{command}`.", "output")
    return output


def _check_solution_is_valid(bench: Bench, contract: Contract, cases: Sequence[Case]) -> None:
    answers = answers_of_valid(bench, contract, [(case.run, case.expected, case.expected) for case in cases])
    for case, answer in zip(cases, answers, strict=True):
        command = shortened(case.run.command(contract.file), 200)
        if isinstance(answer, Failure):
            raise AuthorError(f"`valid` fails on `{command}`: {in_words(answer)}", "valid")
        if answer is not True:
            said = f"`valid` refuses the solution's output for `{command}`. {reason_in(answer) or ''}"
            raise AuthorError(said.strip(), "valid")


def _warnings(bench: Bench, contract: Contract, cases: Sequence[Case]) -> Iterator[str]:
    # A script with one run may well have no input, and its task is then to print one text.
    right = {CONSTANT: most_alike(case.expected.texts for case in cases)}
    if len(cases) > 1 and (weak := stub_warning(right, len(cases), ("run", "runs"), "Add runs that differ more.")):
        yield weak
    if not contract.valid and b"import random" in bench.material.solution.get(contract.file, b""):
        yield "the solution uses `random`, and a program that draws in another way may print something else."
