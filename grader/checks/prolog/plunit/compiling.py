"""Compiles a plunit file to cases, and runs them on the solution and on stubs."""

from collections.abc import Iterator
from posixpath import dirname
from typing import Any

from grader.checks.base import Bench
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET
from grader.checks.prolog._shared.problem import PrologProblem
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.plunit.findings import failed
from grader.checks.prolog.plunit.plan import Case, PlunitPlan, Suite
from grader.checks.prolog.plunit.running import PlunitRecord, passes, run
from grader.engines.prolog import atom, items, string
from grader.model.errors import AuthorError, BadAssignment, Mistake
from grader.model.material import Material
from grader.model.text import text_of

STUB_BUDGET = 100_000


def read_suite(
    problem: PrologProblem[PlunitPlan], file: str, database: str | None, bench: Bench
) -> tuple[Suite, list[str]]:
    """With every test, whether or not the solution passes it. Also returns warnings for the author."""
    first, *records = _read(file, database, bench)
    needs = dict.fromkeys((name, arity) for record in records for name, arity in record.get("needs", ()))
    subjects = {need: problem.subject(bench, *need, database) for need in needs}
    cases = tuple(_cases(records, {need: subject.indicator for need, subject in subjects.items()}))
    quotes = bench.tool(Reference).load(database).syntax.quotes
    suite = Suite(
        database=database, quotes=quotes, prelude=first["prelude"], cases=cases, subjects=tuple(subjects.values())
    )
    warnings = [f"The test `{r['left_out']}` is `{r['why']}`, so it does not count." for r in records if "why" in r]
    return suite, warnings + [doubt for subject in suite.subjects[:1] for doubt in subject.doubts]


def not_passed(file: str, case: Case, result: PlunitRecord) -> Mistake:
    return Mistake(file, case.line, f"The solution does not pass. {failed(case, case.name, result).message}")


def compile_suite(
    problem: PrologProblem[PlunitPlan], file: str, database: str | None, bench: Bench
) -> tuple[Suite, list[str]]:
    """Also returns warnings for the author."""
    suite, warnings = read_suite(problem, file, database, bench)
    kept, mistakes = [], []
    for case, result in zip(suite.cases, run(bench.tool(Reference), suite), strict=True):
        if result.outcome == "skipped":
            warnings.append(f"The `condition` of `{case.name}` fails on the solution, so that test does not count.")
        elif passes(case, result, suite, suite.quotes, bench):
            kept.append(case.model_copy(update={"seen": result.seen, "budget": problem.budget_for(result.inferences)}))
        else:
            mistakes.append(not_passed(file, case, result))
    if mistakes:
        raise BadAssignment(mistakes)
    if not kept:
        raise AuthorError(f"`{file}` has no test that counts. Tests go between `begin_tests` and `end_tests`.", "file")

    suite = suite.model_copy(update={"cases": tuple(kept)})
    free = tuple(_passed_by_stubs(suite, body, bench) for body in ("fail", "true"))
    for names, does in zip(free, ("fail", "succeed"), strict=True):
        if names == {case.name for case in kept}:
            warnings.append(f"Predicates that always {does} pass every test.")
    return suite.model_copy(update={"free": free}), warnings


def _read(file: str, database: str | None, bench: Bench) -> list[dict[str, Any]]:
    reference = bench.tool(Reference)
    reference.require_loaded(database)
    is_solution = str(file.startswith("solution/")).lower()
    material = bench.material
    loaded = [file, *material.submit, *material.solution, *material.given, *material.databases]
    others = items(f"{atom(path)}-{string(text_of(material.files[path]))}" for path in _loadable(file, material))
    text = string(text_of(material.files[file]))
    goal = f"grader_suite_read:read_suite({text},{is_solution},{others},{items(map(atom, loaded))})"
    try:
        records = list(reference.ask(goal, database).dicts())
    except AuthorError as error:
        raise BadAssignment([Mistake(file, int(error.key[0]) if error.key else None, str(error))]) from None
    if "stopped" in records[-1]:
        raise AuthorError(f"A directive, a `setup` or a `forall` in `{file}` does not end, or halts.", "file")
    return records


def _loadable(file: str, material: Material) -> list[str]:
    """The Prolog files that the tests may load as helpers, those of their own folder first."""
    paths = [
        path
        for path in material.files
        if path.endswith((".pl", ".plt", ".pro")) and not path.startswith(("solution/", "starter/", "samples/"))
    ]
    return sorted(paths, key=lambda path: dirname(path) != dirname(file))


def _cases(records: list[dict[str, Any]], indicators: dict[tuple[str, int], str]) -> Iterator[Case]:
    """plunit lets two tests share a name; the later one gets its line as well."""
    unit: dict[str, Any] = {}
    lines: dict[str, int] = {}
    for record in records:
        if "unit" in record:
            unit = record
        elif "test" in record:
            name = f"{unit['unit']}:{record['test']}"
            if lines.setdefault(name, record["line"]) != record["line"]:
                name += f" (line {record['line']})"
            needs = tuple(indicators[name, arity] for name, arity in record["needs"])
            yield Case(**record | {"name": name, "fixture": unit["fixture"], "needs": needs, "budget": AUTHORS_BUDGET})


def _passed_by_stubs(suite: Suite, body: str, bench: Bench) -> frozenset[str]:
    stubs = items(f"{subject.indicator}-{body}" for subject in suite.subjects)
    brief = tuple(case.model_copy(update={"budget": STUB_BUDGET}) for case in suite.cases)
    results = run(bench.tool(Reference), suite.model_copy(update={"cases": brief}), stubs=stubs)
    lost = set()
    for case, result in zip(suite.cases, results, strict=True):
        if case.name not in lost and not passes(case, result, suite, suite.quotes, bench):
            lost.add(case.name)
    return frozenset(case.name for case in suite.cases) - lost
