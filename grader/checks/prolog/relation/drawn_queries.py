"""Draws random queries beyond the basic ones, within a cost allowance, and solves them."""

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.answer_comparison import Judge
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import STREAM, Case, DatabaseCases, queries_in
from grader.checks.prolog.relation.reference_answers import ReferenceSolver
from grader.engines.prolog import Outcome, items
from grader.model.runner import MEGABYTE

# Costs are in the units of runtimes/prolog/generating/draws.pl. A query about short lists costs about 100.
ALLOWANCE = 180_000
"""For all the problems of an assignment."""
LEAST_ALLOWANCE = 20_000
PER_PATH = 20_000
MOST_ALLOWANCE = 1_200_000
GENERATOR_ALLOWANCE = 2_400_000
"""For a problem with a generator, whose values are large, and wrong in few places."""
OVERHEAD = 30
HIGH_OVERHEAD = 300
"""For a query whose answers the reference engine must judge, or that is watched or undone."""
BUDGET = 5000
"""The solution's inferences for one drawn query."""
BUDGET_WITH_CASES_KEY = 200_000
"""The same, where the author asks for a number of queries or gives a generator."""
SECONDS = 300


def drawn_cases(keys: Keys, bench: Bench, db_cases: DatabaseCases, solver: ReferenceSolver) -> list[Case]:
    """In the order drawn, so that any beginning of them is a fair sample."""
    modes = sorted({case.query.mode for case in db_cases.cases if case.query.origin in ("small", "large")})
    if keys.cases == 0 or not modes or (solver.inspection.isolation == "fork" and not keys.cases):
        return []
    budget = BUDGET_WITH_CASES_KEY if keys.cases or db_cases.declaration.generates else BUDGET
    traced = str(solver.inspection.isolation == "none").lower()
    options = (
        f"options{{size:{keys.size},most:{1 if solver.only_first else STREAM},budget:{budget},"
        f"seed:{2 + bench.seed},traced:{traced},allowance:{_allowance(keys, bench, db_cases, solver)}}}"
    )
    patterns = items(items(f"({mark})" for mark in mode) for mode in modes)
    cheap = items(case.query.arguments for case in db_cases.cases if case.used <= budget and not case.infinite)
    goal = f"grader_draws:draw({db_cases.declaration.whole},{options},{patterns},{cheap})"
    reply = bench.tool(Reference).call(goal, db_cases.database, cpu_seconds=SECONDS, output=256 * MEGABYTE)
    asked = {case.query.arguments for case in db_cases.cases}
    queries = [query for query in queries_in(reply, {}) if query.mode in modes and query.arguments not in asked]
    cases = solver.cases([query._replace(origin="drawn") for query in queries])
    if not keys.valid:
        return cases
    # Where `valid` refuses the solution's own answer, nothing is known to be right.
    judgements = Judge(keys, bench, db_cases).judgements([(case, Outcome.parse(case.expected)) for case in cases])
    return [case for case, judgement in zip(cases, judgements, strict=True) if "wrong_answer" not in judgement.faults]


def _allowance(keys: Keys, bench: Bench, db_cases: DatabaseCases, solver: ReferenceSolver) -> str:
    if keys.cases:
        return f"count({keys.cases})"
    databases = len(keys.databases_in(bench.material))
    units = max(LEAST_ALLOWANCE, ALLOWANCE // bench.material.problem_count)
    judged = keys.valid or not db_cases.declaration.exact
    overhead = HIGH_OVERHEAD if judged or solver.inspection.options(keys.forbid) else OVERHEAD
    most = MOST_ALLOWANCE
    if db_cases.declaration.generates:
        units = most = GENERATOR_ALLOWANCE
    return f"cost({units // databases},{overhead},{PER_PATH // databases},{most // databases})"
