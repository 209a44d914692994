"""The sandboxes of a script: the submission's, the solution's, and the one in which `valid` is asked."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from grader.checks.base import Bench
from grader.checks.python._shared.arguments import packed
from grader.checks.python._shared.author_code import AUTHOR_STEPS
from grader.checks.python._shared.program import Fault, Program, Solution
from grader.checks.python.script.contract import Contract, Output
from grader.checks.python.script.runs import Run
from grader.engines.python import Call, Failure
from grader.model.report import Finding

VALID_NAMES = ("arguments", "stdin", "files", "result", "expected")


class ScriptSolution(Solution):
    is_script = True


class ScriptProgram(Program):
    """A name here is the script's file."""

    is_script = True

    def solutions_steps(self, call: Call, case: object) -> int:
        return self._bench.tool(ScriptSolution).steps(call, case)

    def file_of(self, name: str) -> str:
        return name

    def fault(self, name: str, failure: Failure) -> Fault:
        if failure.cause in ("input", "asking"):
            hint = "When should it stop reading? Once the input has ended, `input()` raises `EOFError`."
            return replace(
                super().fault(name, failure), message=f"`{name}` asks for more input than there is.", hint=hint
            )
        return super().fault(name, failure)

    def unusable(self, name: str, failure: Failure) -> Finding | None:
        failure = self.session.broken or failure
        if failure.cause == "syntax":
            file = failure.frames[-1][0] if failure.frames else name
            return self.finding(name, Fault("error", f"`{file}` cannot be run: {failure.text.rstrip('.')}."), failure)
        if self.session.broken or failure.cause in ("slow", "undefined"):
            return self.finding(name, self.fault(name, failure))
        return None


def answers_of_valid(bench: Bench, contract: Contract, questions: Sequence[tuple[Run, Output, Output]]) -> list[Any]:
    """For each run with its output and the solution's: true, false, a reason, or a `Failure`.

    The solution is imported for its names. A statement that wants arguments or input fails, which does no harm.
    """
    session, call = bench.tool(Solution).session, Call("condition", None, (contract.valid, VALID_NAMES))
    cases = [
        packed((list(run.arguments), run.stdin, run.files, contract.result(output), contract.result(expected)))
        for run, output, expected in questions
    ]
    answers: list[Any] = []
    while rest := cases[len(answers) :]:
        answers += session.run(call, rest, AUTHOR_STEPS, "shared")
        if isinstance(last := answers[-1], Failure) and last.is_endless:
            answers += [last] * (len(cases) - len(answers))
    return answers
