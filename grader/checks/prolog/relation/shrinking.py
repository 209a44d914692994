"""A fault that only a large query showed, brought down to a query with no smaller neighbour that shows it."""

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import queries_in
from grader.checks.prolog.relation.reference_answers import Solver
from grader.checks.prolog.relation.student_run import Examination, Result, Tally

MOST_STEPS = 12
MOST_STEPS_OF_A_LOOP = 2
MOST_NEIGHBOURS = 60
MOST_INFERENCES = 20_000


def shrunk(kind: str, result: Result, examination: Examination, keys: Keys, bench: Bench) -> Result:
    """Every query smaller than a `small` one has been asked already, and the author's own stay as they are."""
    slow = result.outcome.status not in ("end", "more", "error", "budget") or result.case.used > MOST_INFERENCES
    if result.case.query.origin not in ("large", "drawn") or slow or examination.isolated:
        return result
    reference, sheet = bench.tool(Reference), result.sheet
    solver = Solver(keys, reference, sheet.declaration, sheet.database)
    asked = {case.query.arguments for case in sheet.cases}
    for _ in range(MOST_STEPS_OF_A_LOOP if kind == "no_termination" else MOST_STEPS):
        goal = f"grader_generate:shrink({sheet.declaration.whole},{result.case.query.arguments})"
        found = (query for query in queries_in(reference.ask(goal, sheet.database), {}) if query.arguments not in asked)
        neighbours = [query._replace(origin="drawn") for query in sorted(found)[:MOST_NEIGHBOURS]]
        if not neighbours:
            break
        asked.update(query.arguments for query in neighbours)
        tally = Tally()
        examination.examine(solver.cases(neighbours), tally)
        showing = (other for other in tally.results if kind in other.ruling.faults)
        smaller = min(showing, key=lambda other: other.case.query, default=None)
        confirmed = smaller and (smaller if smaller.alone else examination.alone(smaller.case))
        if not confirmed or kind not in confirmed.ruling.faults:
            break
        result = confirmed
    return result
