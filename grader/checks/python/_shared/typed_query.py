"""Runs Python code or a shell command that a user typed, beside a program."""

import ast
from collections.abc import Sequence
from contextlib import closing
from pathlib import PurePosixPath
from typing import Any

from grader.checks.base import AnyProblem, Bench
from grader.checks.python._shared.examiner import TO_SEE_IT
from grader.checks.python._shared.problem import PythonProblem
from grader.checks.python._shared.program import Program, given_files
from grader.engines.python import Budget, Call, Failure, Session
from grader.model.material import Material
from grader.model.query import Query
from grader.model.report import Finding, InputText

BUDGET = Budget.of_work(12_000_000)
"""About three seconds."""
SHELL_PROMPT = "$ "
CONSOLE = Call("console", None)


def ask(bench: Bench, query: Query) -> str:
    if query.text.startswith(SHELL_PROMPT):
        return _run_commands(bench, query)
    program = bench.tool(Program)
    match outcome := run_code(program.session, [query.text], query.inputs):
        case Failure():
            return _stopped(program, outcome)
        case [(printed, raised)]:
            return (printed + raised).rstrip("\n") or "(no result, and nothing printed)"
    return _stopped(program, Failure("crash"))


def run_code(
    session: Session, pieces: Sequence[str], inputs: Sequence[InputText] = ()
) -> list[tuple[str, str]] | Failure:
    """For each piece, what it printed and its traceback, if any. The pieces share their names."""
    [measured] = session.measure(CONSOLE, [(list(pieces), *_read(inputs))], BUDGET)
    if isinstance(measured.outcome, Failure):
        return measured.outcome
    if type(measured.outcome) is not list or not all(map(_is_pair_of_texts, measured.outcome)):
        return Failure("crash")
    return measured.outcome


def query_of(problem: AnyProblem, finding: Finding, material: Material) -> Query | None:
    shown = next((each for each in finding.exhibits if each.title == TO_SEE_IT), None)
    if shown and shown.language == "python":
        return Query(text=shown.text)
    if shown:
        return Query(text=_as_commands(shown.text), inputs=_shown_adapter(problem, finding))
    if finding.query and finding.query.startswith("pytest "):
        return Query(text=_as_commands(finding.query))
    return Query(text=finding.query) if finding.query and _is_plain_call(finding.query) else None


def _run_commands(bench: Bench, query: Query) -> str:
    material = bench.material
    commands = "\n".join(line.removeprefix(SHELL_PROMPT) for line in query.text.split("\n"))
    uses_pytest = "pytest" in commands
    files = {**bench.program, **given_files(material)}
    files |= {path: data for path, data in bench.program.items() if path in material.submit}
    # Grading has none of these, so they are there only for a command that is about them.
    handed_out = {**material.folder("starter"), **material.folder("given")}
    others = {path: data for path, data in handed_out.items() if path not in material.submit}
    if uses_pytest or any(path in commands for path in others.keys() - files.keys()):
        files = others | files
    with closing(Session(bench.runner, files, [], pytest=uses_pytest, is_script=True)) as session:
        [measured] = session.measure(Call("shell", None), [(commands, *_read(query.inputs))], BUDGET)
    if not isinstance(measured.outcome, str):
        return "… (stopped at a limit)"
    return measured.outcome.rstrip("\n") or "(nothing printed)"


def _stopped(program: Program, failure: Failure) -> str:
    """What was printed up to the stop, and then its cause and place."""
    [printed] = program.session.run(CONSOLE, [None], BUDGET.steps)
    finding = program.unusable("_", failure) or program.finding("_", program.fault("_", failure), failure)
    place = f" ({finding.file}, line {finding.lines[-1]})" if finding.lines else ""
    lines = [printed.rstrip("\n") if isinstance(printed, str) else "", finding.message.replace("`_`", "It") + place]
    return "\n".join(filter(None, lines))


def _read(inputs: Sequence[InputText]) -> tuple[str, dict[str, str]]:
    """The standard input, and the files."""
    return "".join(each.text for each in inputs if not each.file), {e.file: e.text for e in inputs if e.file}


def _is_pair_of_texts(value: Any) -> bool:
    return type(value) is tuple and list(map(type, value)) == [str, str]


def _as_commands(text: str) -> str:
    return "\n".join(SHELL_PROMPT + line for line in text.split("\n"))


def _shown_adapter(problem: AnyProblem, finding: Finding) -> tuple[InputText, ...]:
    """The file that a script's command starts, as the finding shows it to the student."""
    if not isinstance(problem, PythonProblem) or not problem.adapter:
        return ()
    name = PurePosixPath(problem.adapter).name
    return tuple(InputText(file=name, text=each.text) for each in finding.exhibits if each.title.endswith(f"`{name}`"))


def _is_plain_call(text: str) -> bool:
    """Whether all its arguments are written out, so that it needs nothing but the program."""
    try:
        call = ast.parse(text, mode="eval").body
        if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
            return False
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            ast.literal_eval(argument)
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return False
    return True
