"""Checks that an assignment's solution gets full marks, and that each sample gets its expected verdict."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from grader import intake
from grader.grading.batch import Submission, grade_all
from grader.grading.plan import Plan
from grader.model.errors import BadAssignment, BadInput, GraderFault, Mistake
from grader.model.report import ProblemReport, Report, query_with_inputs
from grader.model.runner import Runner
from grader.model.wording import suggestion
from grader.spec import Assignment
from grader.spec.samples import Expectation, Sample, samples_of

SHARES = re.compile(r"(\d+(?:\.\d+)?)\.\.(\d+(?:\.\d+)?)")


@dataclass(frozen=True)
class Verification:
    solution: Report
    samples: tuple[Report, ...]
    """One for each sample, on the problems that it names."""
    disagreements: tuple[Mistake, ...]
    warnings: tuple[Mistake, ...]
    examples: int = 0
    """Of the statement and the starter: those that were checked, and hold."""

    @property
    def agrees(self) -> bool:
        return not self.disagreements


def verify(
    assignment: Assignment, plan: Plan, runner: Runner, jobs: int = 1, advance: Callable[[], None] = lambda: None
) -> Verification:
    """`advance` is called after the solution and after each sample. Raises `BadAssignment` and `GraderFault`."""
    samples = samples_of(assignment)
    stated = [sample for sample in samples if sample.expectations]
    submissions = [Submission("solution", assignment.material.solution)]
    submissions += [submission_of(sample, assignment) for sample in stated]
    reports = []
    for submission, outcome in grade_all(plan, submissions, runner, min(jobs, len(submissions))):
        if isinstance(outcome, GraderFault):
            raise GraderFault(f"{submission.name}: {outcome}")
        reports.append(outcome)
        advance()

    solution, *graded = reports
    disagreements = list(_faults_of(solution, assignment))
    for sample, report in zip(stated, graded, strict=True):
        problems = {problem.id: problem for problem in report.problems}
        for expected in sample.expectations:
            if message := _disagreement(expected, problems[expected.problem], assignment):
                disagreements.append(Mistake(expected.file, expected.line, message))

    warnings = [
        assignment.document.mistake(("problems", id_), f"{id_}: {warning}")
        for id_, problem in plan.problems.items()
        for warning in problem.warnings
    ]
    warnings += [
        Mistake(sample.name, None, "it has no `expect:` line, so it was not graded.")
        for sample in samples
        if not sample.expectations
    ]
    return Verification(solution, tuple(graded), tuple(disagreements), tuple(warnings))


def submission_of(sample: Sample, assignment: Assignment) -> Submission:
    """A sample as if a student had uploaded it, for the problems that it names."""
    try:
        files = intake.accept(list(sample.files.items()), assignment.submit, assignment.language)
    except BadInput as refusal:
        raise BadAssignment([Mistake(sample.name, None, f"as an upload it would be refused. {refusal}")]) from refusal
    return Submission(sample.name, files, frozenset(expected.problem for expected in sample.expectations))


def _faults_of(solution: Report, assignment: Assignment) -> Iterator[Mistake]:
    for problem in solution.problems:
        for finding in problem.findings[:1]:
            file = f"solution/{finding.file or assignment.submit[0]}"
            message = f"the solution does not get full marks for `{problem.id}`: {_seen(problem)}"
            yield Mistake(file, min(finding.lines, default=None), message)


def _disagreement(expected: Expectation, problem: ProblemReport, assignment: Assignment) -> str | None:
    if shares := SHARES.fullmatch(expected.verdict):
        share = round(problem.score / problem.max_score, 6)
        if float(shares[1]) <= share <= float(shares[2]):
            return None
        return f"`{problem.id}` should earn {shares[1]} to {shares[2]} of its points, but earns {share:.3g}."
    kinds = {finding.kind for finding in problem.findings}
    if expected.verdict in ({"wrong", *kinds} if kinds else {"right"}):
        return None
    possible = ("right", "wrong", *assignment.problems[problem.id].kinds, *sorted(kinds))
    if expected.verdict not in possible:
        return f"`{problem.id}` has no verdict `{expected.verdict}`{suggestion(expected.verdict, possible)}"
    if not kinds:
        return f"`{problem.id}` should be `{expected.verdict}`, but is right on all {problem.cases} cases."
    return f"`{problem.id}` should be `{expected.verdict}`, but has {_seen(problem)}"


def _seen(problem: ProblemReport) -> str:
    kinds = ", ".join(dict.fromkeys(f"`{finding.kind}`" for finding in problem.findings))
    first = problem.findings[0]
    return f"{kinds}. {first.message}" + (
        f" Try `{query_with_inputs(first.query, first.inputs)}`." if first.query else ""
    )
