"""Whose grade a regrade would change, and why."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.orm import Session, undefer

from grader.course.counted_results import counted_report
from grader.course.grades import Grade
from grader.course.policy import GradedAssignment
from grader.model.points import rounded
from grader.model.report import Finding, ProblemReport, Report
from grader.service.context import Service
from grader.service.gradebook.grades import Gradebook, Student, gradebook
from grader.service.paging import Page
from grader.service.regrades import regrades
from grader.service.regrades.grade_changes import TOLERANCE, Rerun, never_lowering, rescored
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.regrades import Regrade
from grader.storage.tables.submissions import Run

PAGE_SIZE = 50
"""Half the usual, since two reports are read for each row."""
_EMPTY_PAGE = Page.of(0, 1)


@dataclass(frozen=True)
class Reason:
    """A problem whose score differs. `before` is None if the problem is new."""

    problem: str
    before: float | None
    after: float
    finding: Finding | None
    """If the score falls, a finding that is new; if it rises, one that is gone."""


@dataclass(frozen=True)
class Change:
    student: Student
    before: Grade
    after: Grade
    reasons: list[Reason] = field(default_factory=list)

    @property
    def difference(self) -> float:
        return rounded((self.after.points or 0) - (self.before.points or 0))


@dataclass(frozen=True)
class Preview:
    regrade: Regrade
    progress: regrades.Progress
    obstacle: str | None = None
    rising: int = 0
    falling: int = 0
    unchanged: int = 0
    overridden: int = 0
    """Of the unchanged, those whose override stays in place of a score that differs."""
    changes: Sequence[Change] = ()
    """One page, with the largest falls first."""
    page: Page = _EMPTY_PAGE


def preview(
    service: Service, assignment: Assignment, regrade_id: int, *, never_lower: bool = False, page_number: int = 1
) -> Preview:
    """The changes are worked out only once every submission has been graded, and until the regrade is applied."""
    with service.read() as session:
        regrade = regrades.find_regrade(session, assignment, regrade_id)
        progress = regrades.progress_of(session, regrade)
        if regrade.state != "preview":
            return Preview(regrade, progress)
        if obstacle := regrades.obstacle_to(session, assignment, regrade, progress):
            return Preview(regrade, progress, obstacle)
        book = gradebook(session, service.now(), assignment.course)
        graded = book.rules.assignments[assignment.id]
        reruns = regrades.reruns_of(session, regrade, graded, differing=True)
        chosen = never_lowering(book, assignment.id, reruns) if never_lower else reruns
        changes, same = _compared(book, rescored(book, assignment.id, chosen), assignment.id)
        page = Page.of(len(changes), page_number, PAGE_SIZE)
        shown = page.rows(changes)
        _explain(session, graded, shown, reruns)
        falling = sum(change.difference < 0 for change in changes)
        return Preview(
            regrade,
            progress,
            rising=len(changes) - falling,
            falling=falling,
            unchanged=len(same),
            overridden=sum(
                bool(each.after.work.override) and each.before.attempt != each.after.attempt for each in same
            ),
            changes=shown,
            page=page,
        )


def _compared(
    book: Gradebook, after: Mapping[int, Mapping[int, Grade]], assignment_id: int
) -> tuple[list[Change], list[Change]]:
    """The grades that change, in any assignment, since grace days tie them together; and the others in this one."""
    changes, same = [], []
    for student in book.students:
        grades = after.get(student.id) or {assignment_id: book.grade(student.id, assignment_id)}
        for key, new in grades.items():
            old = book.grade(student.id, key)
            if new.points != old.points:
                changes.append(Change(student, old, new))
            elif key == assignment_id and old.work.attempts:
                same.append(Change(student, old, new))
    return sorted(changes, key=_falls_first), same


def _falls_first(change: Change) -> tuple[bool, float]:
    return change.difference >= 0, -abs(change.difference)


def _explain(
    session: Session, assignment: GradedAssignment, changes: Sequence[Change], reruns: Mapping[int, Rerun]
) -> None:
    """Give each change its reasons, from the attempt that lost points if the grade falls, or else that gained them."""
    blamed = [reruns.get((each.before if each.difference < 0 else each.after).submission_id or 0) for each in changes]
    wanted = [run for rerun in blamed if rerun for run in (rerun.old_run, rerun.new_run)]
    runs = session.scalars(select(Run).where(Run.id.in_(wanted)).options(undefer(Run.report_json)))
    reports: dict[int | None, Report] = {run.id: counted_report(assignment, run.report) for run in runs}
    for change, rerun in zip(changes, blamed, strict=True):
        if rerun and rerun.old_run:
            change.reasons.extend(_reasons(reports[rerun.old_run], reports[rerun.new_run]))


def _reasons(old_report: Report, new_report: Report) -> Iterator[Reason]:
    old = {problem.id: problem for problem in old_report.problems}
    for after in new_report.problems:
        before = old.get(after.id)
        gain = after.score - (before.score if before else 0)
        if abs(gain) > TOLERANCE:
            finding = _only_in(before, after) if gain > 0 else _only_in(after, before)
            yield Reason(after.id, before.score if before else None, after.score, finding)


def _only_in(worse: ProblemReport | None, better: ProblemReport | None) -> Finding | None:
    known = {(finding.kind, finding.mode) for finding in better.findings} if better else set()
    findings = worse.findings if worse else ()
    return next((each for each in findings if (each.kind, each.mode) not in known), None)
