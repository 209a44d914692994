"""Shrinks a large failing query until no smaller neighbour shows the same fault."""

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import queries_in
from grader.checks.prolog.relation.reference_answers import ReferenceSolver
from grader.checks.prolog.relation.results import CaseResult, Progress
from grader.checks.prolog.relation.student_run import StudentRun

MOST_STEPS = 12
MOST_STEPS_OF_A_LOOP = 2
MOST_NEIGHBOURS = 60
MOST_INFERENCES = 20_000


def shrunk(kind: str, result: CaseResult, student_run: StudentRun, keys: Keys, bench: Bench) -> CaseResult:
    """The author's own queries stay as they are."""
    # Unless it comes from a generator, every query smaller than a `small` one has been asked already.
    origins = ("large", "drawn", "small") if result.db_cases.declaration.generates else ("large", "drawn")
    slow = result.outcome.status not in ("end", "more", "error", "budget") or result.case.used > MOST_INFERENCES
    if result.case.query.origin not in origins or slow or student_run.isolated:
        return result
    reference, db_cases = bench.tool(Reference), result.db_cases
    solver = ReferenceSolver(keys, reference, db_cases.declaration, db_cases.database)
    asked = {case.query.arguments for case in db_cases.cases}
    for _ in range(MOST_STEPS_OF_A_LOOP if kind == "no_termination" else MOST_STEPS):
        goal = f"grader_generate:shrink({db_cases.declaration.whole},{result.case.query.arguments})"
        found = (
            query for query in queries_in(reference.ask(goal, db_cases.database), {}) if query.arguments not in asked
        )
        neighbours = [query._replace(origin="drawn") for query in sorted(found)[:MOST_NEIGHBOURS]]
        if not neighbours:
            break
        asked.update(query.arguments for query in neighbours)
        progress = Progress()
        student_run.run_cases(solver.cases(neighbours), progress)
        showing = (other for other in progress.results if kind in other.judgement.faults)
        smaller = min(showing, key=lambda other: other.case.query, default=None)
        confirmed = smaller and (smaller if smaller.alone else student_run.alone(smaller.case))
        if not confirmed or kind not in confirmed.judgement.faults:
            break
        result = confirmed
    return result
