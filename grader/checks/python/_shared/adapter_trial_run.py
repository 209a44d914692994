"""Tries an adapter on the solution, so that a bug in it is the author's error and never a student's zero."""

from grader.checks.base import AnyProblem, ProblemPlan
from grader.checks.python._shared.adapter import AdaptedBench
from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.program import Program
from grader.engines.python import Budget, Call, Failure
from grader.model.errors import AuthorError
from grader.model.wording import suggestion


def check_import(problem: AnyProblem, bench: AdaptedBench) -> None:
    """Every statement of the adapter must run, and it must define what the problem names."""
    adapter, session = bench.adapter, bench.tool(Program).session
    for failure in session.import_failures:
        if adapter.line_in(failure):
            raise AuthorError(f"`{adapter.path}` cannot be imported: {in_words(failure)}", "adapter")
    for key, attribute in (("function", "function"), ("class", "class_")):
        if name := getattr(problem, attribute, None):
            [(outcome, _, _)] = session.measure(Call("split", name), [None], Budget.of_steps(1000))
            if isinstance(outcome, Failure) and outcome.cause == "undefined":
                near = suggestion(name, outcome.text.split())
                raise AuthorError(f"the adapter `{adapter.path}` does not define `{name}`{near}", key)


def check_solution(problem: AnyProblem, plan: ProblemPlan, bench: AdaptedBench) -> None:
    bench.failures.clear()
    for finding in problem.grade(plan, bench).findings[:1]:
        said = in_words(bench.failures[0]) if bench.failures else finding.message
        where = f" Try `{finding.query}`." if finding.query else ""
        raise AuthorError(f"the solution fails through `{bench.adapter.path}`: {said}{where}", "adapter")
