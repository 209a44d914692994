"""Makes sure that an adapter works, so that a fault of the author or the operator is never a student's zero."""

import sys
from collections.abc import Iterable

from grader.checks.base import AnyProblem, ProblemPlan
from grader.checks.python._shared.adapter import AdaptedBench
from grader.checks.python._shared.author_code import in_words, unlisted
from grader.checks.python._shared.program import Program, given_files
from grader.engines.python import Call, Failure
from grader.model.errors import AuthorError, GraderFault
from grader.model.wording import suggestion


def check_import(problem: AnyProblem, bench: AdaptedBench) -> None:
    """Every statement of the adapter must run, and it must define what the problem names."""
    adapter, session = bench.adapter, bench.tool(Program).session
    for failure in session.import_failures:
        if adapter.line_in(failure):
            cause = f"{in_words(failure)}{unlisted(failure, bench.material)}"
            raise AuthorError(f"`{adapter.path}` cannot be imported: {cause}", "adapter")
    if private := sorted(adapter.imports() & _modules(bench.material.solution) - _students_modules(bench)):
        message = (
            f"`{adapter.path}` imports `{private[0]}`, which only the solution has. Add it to `submit` or `given`."
        )
        raise AuthorError(message, "adapter")
    for key, attribute in (("function", "function"), ("class", "class_")):
        if name := getattr(problem, attribute, None):
            [outcome] = session.run(Call("split", name), [None], 1000)
            if isinstance(outcome, Failure) and outcome.cause == "undefined":
                near = suggestion(name, outcome.text.split())
                raise AuthorError(f"the adapter `{adapter.path}` does not define `{name}`{near}", key)


def check_solution(problem: AnyProblem, plan: ProblemPlan, bench: AdaptedBench) -> None:
    bench.failures.clear()
    for finding in problem.grade(plan, bench).findings[:1]:
        said = in_words(bench.failures[0]) if bench.failures else finding.message
        where = f" Try `{finding.query}`." if finding.query else ""
        raise AuthorError(f"the solution fails through `{bench.adapter.path}`: {said}{where}", "adapter")


def check_packages(bench: AdaptedBench) -> None:
    """The plan may have been made on a machine that has a package which this one lacks. Raises `GraderFault`."""
    packages = bench.adapter.imports() - sys.stdlib_module_names - _students_modules(bench)
    if not packages:
        return
    session = bench.tool(Program).session
    has_failed = any(each.cause == "import" and bench.adapter.line_in(each) for each in session.import_failures)
    # A program can forge a failure, but not the list of packages, which is sent before it runs.
    if has_failed and (missing := sorted(packages - set(session.packages))):
        raise GraderFault(f"`{bench.adapter.path}` needs the package `{missing[0]}`. Add it to GRADER_PACKAGES.")


def _students_modules(bench: AdaptedBench) -> set[str]:
    return _modules([*bench.material.submit, *given_files(bench.material)])


def _modules(paths: Iterable[str]) -> set[str]:
    return {path.partition("/")[0].removesuffix(".py") for path in paths}
