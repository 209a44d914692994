"""Gets a wrong program ready for the search: its cases, and the predicates that may be blamed."""

from collections.abc import Sequence

from grader.checks._locating.faulty_program import Effort
from grader.checks.base import AnyProblem, Bench, ProblemPlan
from grader.checks.prolog._locating.case_set import Searchable
from grader.checks.prolog._locating.faulty_program import FaultyClauses
from grader.checks.prolog._locating.sampling import sample_of
from grader.checks.prolog._locating.trials import Trials
from grader.checks.prolog._shared.lost_clauses import LOSING
from grader.engines.prolog import indicators
from grader.model.files import Files
from grader.model.material import is_hidden
from grader.model.report import Finding

SANDBOX_SECONDS = 0.1


def faulty_clauses(
    problem: AnyProblem,
    plan: ProblemPlan,
    bench: Bench,
    findings: Sequence[Finding],
    right: Sequence[tuple[AnyProblem, ProblemPlan]],
    effort: Effort,
) -> FaultyClauses | None:
    """None unless the program fails on facts that its student can see, and has lost no clause that it needs."""
    visible = [finding for finding in findings if not is_hidden(finding.database)]
    if not (visible and isinstance(problem, Searchable)):
        return None
    effort.spend(SANDBOX_SECONDS)
    if not (cases := problem.case_set(plan, bench, visible[0].database)):
        return None
    if any(findings[0].is_caused_by(note) for note in bench.notes if note.kind in LOSING):
        return None
    trials = Trials(cases, bench, effort)
    sample = sample_of(trials, loops=any(finding.is_runaway for finding in visible))
    if all(case.passed for case in sample):
        return None

    def has_full_marks(files: Files) -> bool:
        with Bench(bench.material, files, bench.runner, explain=False) as edited:
            return not problem.grade(plan, edited).findings

    subjects = problem.subjects(plan)
    spared = {each for other, own in right if isinstance(other, Searchable) for each in other.subjects(own)} - subjects
    return FaultyClauses(trials, sample, subjects, {*spared, *indicators(bench.material.own_facts)}, has_full_marks)
