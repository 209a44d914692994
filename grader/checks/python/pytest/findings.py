"""What is said of a test that did not pass, to a student or to the author."""

import shlex
from typing import Any

from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.program import Fault, Program
from grader.checks.python.pytest.details import Details
from grader.checks.python.pytest.plan import ending
from grader.engines.python import Failure
from grader.model.report import Finding
from grader.model.wording import counted

TAMPERING = Fault(
    "failed_test",
    "With this program, a test that must fail passes, so no test's result counts.",
    "Does the file change pytest, `unittest` or the tests themselves?",
)


def finding_for(program: Program, public_file: str | None, test: str, outcome: Any, details: Details) -> Finding:
    """`public_file` is the students' own copy of the tests, if they have one."""
    how, said = ending(outcome)
    if isinstance(outcome, Failure):
        finding = program.finding("test", program.fault(test, outcome), outcome)
    elif how == "wildcard":
        message = f"`{test}` passes only with a `{said}` that claims to equal values which differ from each other."
        finding = program.finding("test", Fault("failed_test", message))
    elif how == "undefined":
        finding = program.finding("test", Fault("not_defined", f"`{test}` needs `{said}`, which is not defined."))
    else:
        fault = Fault("failed_test", f"`{test}` {'was skipped' if how == 'skipped' else 'fails'}.")
        finding = program.finding("test", fault).model_copy(update={"actual": said or None})
    query = f"pytest {shlex.quote(f'{public_file}::{test}')}" if public_file else details.last_call
    exhibits = [exhibit for exhibit in details.exhibits if exhibit.text != query]
    return finding.model_copy(update={"query": query, "exhibits": (*finding.exhibits, *exhibits)})


def fails_with_solution(tests: list[str], outcome: Any) -> str:
    how, said = ending(outcome)
    if isinstance(outcome, Failure):
        said = in_words(outcome)
    elif how == "undefined":
        said = f"it does not define `{said}`."
    others = f" and {counted(len(tests) - 1, 'other test')}" if len(tests) > 1 else ""
    reason = " ".join(said.split())
    return f"the solution fails `{tests[0]}`{others}. Correct the test or the solution. {reason}".strip()
