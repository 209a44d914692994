"""Marking one submission against its rubrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.checks.manual import Manual
from grader.course.explanations import number
from grader.model.files import Files
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import Conflict
from grader.service.forms import typed_points, typed_text
from grader.service.gradebook.grades import Student, gradebook
from grader.service.marking.distribution import are_names_hidden
from grader.service.submissions.authors import authors_of
from grader.service.submissions.visibility import find_submission
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import Mark
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Question:
    problem: Manual
    marks: Sequence[Mark]
    """The current mark of each student who has one."""

    @property
    def revision(self) -> str:
        return " ".join(f"{mark.person_id}.{mark.revision}" for mark in self.marks)


@dataclass(frozen=True)
class MarkingForm:
    submission: Submission
    students: Sequence[Student]
    """Whom a mark goes to."""
    counts: bool
    questions: Mapping[str, Question]
    names_hidden: bool


class MarkInput(NamedTuple):
    """A problem's part of the form, as it was typed."""

    points: Sequence[str]
    """For each line of the rubric."""
    remark: str
    revision: str
    """The `Question.revision` that the marker was shown, to detect a concurrent edit."""


def open_form(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int
) -> tuple[MarkingForm, Files]:
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        return _form(session, service.now(), assignment, submission), load_files(session, submission.files)


def save_marks(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, entries: Mapping[str, MarkInput]
) -> None:
    """Save the marks in one transaction. A problem left blank keeps its mark."""
    with service.write() as session:
        submission, now = find_submission(session, viewer, assignment, submission_id), service.now()
        lock_people(session, authors_of(session, submission))
        sheet = _form(session, now, assignment, submission)
        for name, question in sheet.questions.items():
            entry = entries.get(name)
            if entry and "".join([*entry.points, entry.remark]).strip():
                _save(session, now, viewer, assignment, sheet, name, question, entry)


def _save(
    session: Session,
    now: datetime,
    viewer: Enrolment,
    assignment: Assignment,
    sheet: MarkingForm,
    name: str,
    question: Question,
    entry: MarkInput,
) -> None:
    rubric = question.problem.criteria
    if len(entry.points) != len(rubric):
        raise Conflict(f"The rubric of {name} has changed. Check the points, and save again.")
    criteria = {
        line: typed_points(typed, most, f"{name}: “{line}”")
        for (line, most), typed in zip(rubric.items(), entry.points, strict=True)
    }
    new = {
        "criteria": criteria,
        "remark": typed_text(entry.remark, "a remark", required=False),
        "submission_id": sheet.submission.id,
    }
    standing = {mark.person_id: mark for mark in question.marks}
    if len(standing) == len(sheet.students) and all(getattr(m, key) == new[key] for m in question.marks for key in new):
        return
    if entry.revision != question.revision:
        other = question.marks[0].marker.name if question.marks else "Someone"
        raise Conflict(f"{other} marked {name} while you had it open, so nothing was saved. Save again to replace it.")
    points = round(sum(criteria.values()), 9)
    for student in sheet.students:
        old = standing.get(student.id)
        # The number stands in for a name, which the log would give away to those who mark blind.
        summary = f"Marked {name} in submission {sheet.submission.id} of {assignment.slug}: {number(points)}"
        audit.record(
            session, now, audit.Actor.of(viewer), "mark.set", summary, before=old and old.points, criteria=criteria
        )
        whose = {"assignment_id": assignment.id, "person_id": student.id, "problem": name}
        revision = old.revision + 1 if old else 1
        session.merge(Mark(**whose, **new, points=points, revision=revision, marker_id=viewer.person_id, marked_at=now))


def _form(session: Session, now: datetime, assignment: Assignment, submission: Submission) -> MarkingForm:
    book = gradebook(session, now, assignment.course, authors_of(session, submission))
    # After a pair has split, their joint attempt may count for only one of them.
    counting = [each for each in book.students if book.grade(each.id, assignment.id).submission_id == submission.id]
    students = counting or book.students
    given = select(Mark).filter_by(assignment_id=assignment.id).order_by(Mark.person_id)
    marks = session.scalars(given.where(Mark.person_id.in_([each.id for each in students]))).all()
    questions = {
        name: Question(problem, [mark for mark in marks if mark.problem == name])
        for name, problem in load_version(session, assignment.version).problems.items()
        if isinstance(problem, Manual)
    }
    return MarkingForm(submission, students, bool(counting), questions, are_names_hidden(session, assignment.id))
