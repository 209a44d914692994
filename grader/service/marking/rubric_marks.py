"""Marking one submission against its rubrics."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.checks.manual import Manual
from grader.course.policy import Attempt
from grader.model.errors import BadInput
from grader.model.files import Files
from grader.model.points import number, rounded
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import ChangedMeanwhile, Conflict
from grader.service.forms import typed_points, typed_text
from grader.service.gradebook.grades import Student, gradebook
from grader.service.gradebook.losses import hide_names_behind
from grader.service.marking import claims
from grader.service.marking.distribution import are_names_hidden
from grader.service.marking.later_attempts import came_after, later_attempt
from grader.service.submissions.authors import authors_of
from grader.service.submissions.visibility import find_submission
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import MARK_STANDS, Mark
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission


@dataclass(frozen=True)
class Question:
    problem: Manual
    marks: Sequence[Mark]
    """The current mark of each student who has one."""
    submission_id: int

    @property
    def own(self) -> Mark | None:
        """One of the marks that was given to this very attempt, under the rubric as it is."""
        return next((mark for mark in self.marks if mark.submission_id == self.submission_id and self.fits(mark)), None)

    def fits(self, mark: Mark) -> bool:
        """Whether the rubric as it is could have given this mark."""
        rubric = self.problem.criteria
        if mark.out_of not in (None, self.problem.points) or mark.criteria.keys() != rubric.keys():
            return False
        return all(mark.criteria[line] <= max(most, rounded(most)) for line, most in rubric.items())

    @property
    def revision(self) -> str:
        return " ".join(f"{mark.person_id}.{mark.revision}.{mark.marked_at.timestamp()}" for mark in self.marks)

    @property
    def filled(self) -> "MarkInput":
        """The form as it is shown."""
        own = self.own
        points = [number(own.criteria[line]) if own else "" for line in self.problem.criteria]
        return MarkInput(points, own.remark if own else "", self.revision)


@dataclass(frozen=True)
class MarkingForm:
    submission: Submission
    students: Sequence[Student]
    """Whom a mark goes to."""
    counts: bool
    later: Attempt | None
    """A later attempt that loses more to the late penalty."""
    questions: Mapping[str, Question]
    names_hidden: bool


class MarkInput(NamedTuple):
    """A problem's part of the form, as it was typed."""

    points: Sequence[str]
    """For each line of the rubric."""
    remark: str
    revision: str
    """The `Question.revision` that the marker was shown, to detect a concurrent edit."""
    shown: str | None = None
    """The `digest` of what the fields held at first, to tell whether the marker touched them."""
    take_back: bool = False

    @property
    def texts(self) -> list[str]:
        return [text.replace("\r\n", "\n").strip() for text in (*self.points, self.remark)]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.texts).encode()).hexdigest()[:16]


class Saved(NamedTuple):
    """The problems whose marks changed."""

    marked: Sequence[str]
    taken_back: Sequence[str]


def open_form(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int
) -> tuple[MarkingForm, Files, Person | None]:
    """Claims the work for the viewer, or else returns the marker who has it open."""
    now = service.now()
    with service.read() as session:
        submission = find_submission(session, viewer, assignment, submission_id)
        form, files = _form(session, now, assignment, submission), load_files(session, submission.files)
    with service.write() as session:
        claims.claim(session, now, assignment.id, submission_id, viewer.person_id)
        holder = claims.claimants(session, now, assignment.id).get(submission_id)
    return form, files, holder if holder and holder.id != viewer.person_id else None


def save_marks(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, entries: Mapping[str, MarkInput]
) -> Saved:
    """Save what the marker changed, in one transaction. Clearing a problem's fields takes its mark back."""
    marked, taken_back = [], []
    with service.write() as session:
        submission, now = find_submission(session, viewer, assignment, submission_id), service.now()
        if submission.set_aside:
            raise Conflict(f"Submission {submission_id} is set aside, so nothing was saved.")
        lock_people(session, authors_of(session, submission))
        sheet = _form(session, now, assignment, submission)
        if sheet.names_hidden:
            hide_names_behind(session, f"Submission {submission_id}")
        if gone := [name for name, entry in entries.items() if name not in sheet.questions and any(entry.texts)]:
            raise ChangedMeanwhile(f"{gone[0]} is no longer marked by hand, so nothing was saved.")
        marking = _Marking(session, now, viewer, assignment, sheet)
        for name, question in sheet.questions.items():
            entry = entries.get(name)
            if entry is None or _is_left_behind(entry, question):
                continue
            if entry.take_back or (question.own and not any(entry.texts)):
                taken_back += [name] if marking.take_back(name, entry) else []
            elif any(entry.texts):
                marked += [name] if marking.mark(name, entry) else []
    return Saved(marked, taken_back)


def _is_left_behind(entry: MarkInput, question: Question) -> bool:
    """The marker did not touch these fields, and they hold a mark that has been replaced since."""
    return not entry.take_back and entry.shown == entry.digest != question.filled.digest


@dataclass(frozen=True)
class _Marking:
    """One save of a form. Its methods return whether they changed anything."""

    session: Session
    now: datetime
    viewer: Enrolment
    assignment: Assignment
    sheet: MarkingForm

    def mark(self, name: str, entry: MarkInput) -> bool:
        question = self.sheet.questions[name]
        rubric = question.problem.criteria
        if len(entry.points) != len(rubric):
            raise ChangedMeanwhile(f"The rubric of {name} has changed. Check the points, and save again.")
        if not any(entry.texts[:-1]):
            raise BadInput(f"{name} has a remark but no points. Give its points, or clear the remark too.")
        criteria = {
            line: typed_points(typed, most, f"{name}: “{line}”")
            for (line, most), typed in zip(rubric.items(), entry.points, strict=True)
        }
        remark = typed_text(entry.remark, "a remark", required=False)
        out_of = question.problem.points
        new = {"criteria": criteria, "out_of": out_of, "remark": remark, "submission_id": self.sheet.submission.id}
        standing, students = {mark.person_id: mark for mark in question.marks}, self.sheet.students
        is_same = all(getattr(mark, key) == new[key] for mark in question.marks for key in new)
        is_outdated = any(came_after(self.sheet.later, mark.marked_at) for mark in question.marks)
        if len(standing) == len(students) and is_same and not is_outdated:
            return False
        self._require_seen(name, entry)
        points = round(sum(criteria.values()), 9)
        given = {**new, "points": points, "marker_id": self.viewer.person_id, "marked_at": self.now}
        for student in students:
            old = standing.get(student.id)
            summary = f"Marked {self._place(name)}: {number(points)}"
            self._record("mark.set", summary, before=old and old.points, criteria=criteria)
            whose = {"assignment_id": self.assignment.id, "person_id": student.id, "problem": name}
            self.session.merge(Mark(**whose, **given, revision=old.revision + 1 if old else 1))
        return True

    def take_back(self, name: str, entry: MarkInput) -> bool:
        marks = self.sheet.questions[name].marks
        if marks:
            self._require_seen(name, entry)
        for mark in marks:
            summary = f"Took back the mark of {number(mark.points)} for {self._place(name)}"
            self._record("mark.take_back", summary, criteria=mark.criteria, remark=mark.remark)
            self.session.delete(mark)
        return bool(marks)

    def _require_seen(self, name: str, entry: MarkInput) -> None:
        question = self.sheet.questions[name]
        if entry.revision == question.revision:
            return
        change = f"The mark of {name} was taken back while you had it open"
        if mark := next(iter(question.marks), None):
            remark = f" (“{mark.remark}”)" if mark.remark else ""
            change = f"{mark.marker.name} marked {name} while you had it open, with {number(mark.points)}{remark}"
        raise ChangedMeanwhile(f"{change}. Nothing was saved. Save again to replace that.")

    def _place(self, name: str) -> str:
        """The number stands in for a name, which the log would give away to those who mark blind."""
        return f"{name} in submission {self.sheet.submission.id} of {self.assignment.slug}"

    def _record(self, action: str, summary: str, **details: object) -> None:
        audit.record(self.session, self.now, audit.Actor.of(self.viewer), action, summary, **details)


def _form(session: Session, now: datetime, assignment: Assignment, submission: Submission) -> MarkingForm:
    book = gradebook(session, now, assignment.course, authors_of(session, submission))
    # After a pair has split, their joint attempt may count for only one of them.
    counting = [each for each in book.students if book.grade(each.id, assignment.id).submission_id == submission.id]
    students = counting or book.students
    given = select(Mark).filter_by(assignment_id=assignment.id).where(MARK_STANDS).order_by(Mark.person_id)
    marks = session.scalars(given.where(Mark.person_id.in_([each.id for each in students]))).all()
    questions = {
        name: Question(problem, [mark for mark in marks if mark.problem == name], submission.id)
        for name, problem in load_version(session, assignment.version).problems.items()
        if isinstance(problem, Manual)
    }
    later = next(filter(None, (later_attempt(book.grade(each.id, assignment.id)) for each in counting)), None)
    return MarkingForm(submission, students, bool(counting), later, questions, are_names_hidden(session, assignment.id))
