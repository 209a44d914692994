"""Setting aside a submission or a whole import that was a mistake, and restoring it. Nothing is deleted.

What is set aside is no attempt: grades are derived without it, and so is all that is made from grades.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session, joinedload

from grader.model.errors import BadInput
from grader.model.wording import counted
from grader.service import audit
from grader.service.context import Service
from grader.service.errors import Conflict, NotFound
from grader.service.submissions.visibility import visible_to
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import STANDS, ClassImport, Submission

LONGEST_REASON = 500


class ImportSummary(NamedTuple):
    record: ClassImport
    counting: int
    set_aside: int
    """With the whole import."""


def set_aside(service: Service, assignment: Assignment, submission_id: int, reason: str, actor_id: int | None) -> None:
    reason = _checked(reason)
    with service.write() as session:
        submission = _submission(session, assignment, submission_id)
        if submission.set_aside:
            raise Conflict(f"Submission {submission_id} is set aside already.")
        submission.set_aside, submission.set_aside_reason = "alone", reason
        summary = f"Set aside submission {submission_id} of {submission.person.login} in {assignment.slug}: {reason}"
        _record(service, session, assignment, actor_id, "submission.set_aside", summary)


def restore(service: Service, assignment: Assignment, submission_id: int, actor_id: int | None) -> None:
    """It counts again, even if the student has used all their attempts meanwhile."""
    with service.write() as session:
        submission = _submission(session, assignment, submission_id)
        if not submission.set_aside:
            raise Conflict(f"Submission {submission_id} is not set aside.")
        submission.set_aside = submission.set_aside_reason = None
        summary = f"Restored submission {submission_id} of {submission.person.login} in {assignment.slug}"
        _record(service, session, assignment, actor_id, "submission.restore", summary)


def set_import_aside(
    service: Service, assignment: Assignment, import_id: int, reason: str, actor_id: int | None
) -> int:
    """Returns how many submissions that concerns."""
    reason = _checked(reason)
    with service.write() as session:
        record = _import(session, assignment, import_id)
        change = update(Submission).filter_by(import_id=import_id).where(STANDS).returning(Submission.id)
        ids = session.scalars(change.values(set_aside="with_import", set_aside_reason=reason)).all()
        if not ids:
            raise Conflict(f"Nothing of import {import_id} counts any more.")
        summary = f"Set aside {_described(record, assignment, ids)}: {reason}"
        _record(service, session, assignment, actor_id, "archive.set_aside", summary, submissions=ids)
    return len(ids)


def restore_import(service: Service, assignment: Assignment, import_id: int, actor_id: int | None) -> int:
    """What was set aside for a reason of its own stays so."""
    with service.write() as session:
        record = _import(session, assignment, import_id)
        change = update(Submission).filter_by(import_id=import_id, set_aside="with_import").returning(Submission.id)
        ids = session.scalars(change.values(set_aside=None, set_aside_reason=None)).all()
        if not ids:
            raise Conflict(f"Import {import_id} is not set aside.")
        summary = f"Restored {_described(record, assignment, ids)}"
        _record(service, session, assignment, actor_id, "archive.restore", summary, submissions=ids)
    return len(ids)


def list_imports(service: Service, assignment: Assignment) -> list[ImportSummary]:
    """The newest first."""
    own = select(func.count()).where(Submission.import_id == ClassImport.id)
    counts = (own.where(each).scalar_subquery() for each in (STANDS, Submission.set_aside == "with_import"))
    query = select(ClassImport, *counts).filter_by(assignment_id=assignment.id).order_by(ClassImport.id.desc())
    with service.read() as session:
        return [ImportSummary(*row) for row in session.execute(query)]


def list_set_aside(service: Service, viewer: Enrolment, assignment: Assignment) -> Sequence[Submission]:
    """Those that the viewer may see, with their `person`, apart from whole imports."""
    query = select(Submission).filter_by(assignment_id=assignment.id).options(joinedload(Submission.person))
    with service.read() as session:
        query = query.where(Submission.set_aside != "with_import", *visible_to(viewer))
        return session.scalars(query.order_by(Submission.id)).all()


def _checked(reason: str) -> str:
    if not 0 < len(reason.strip()) <= LONGEST_REASON:
        raise BadInput(f"Say why it is set aside, in up to {LONGEST_REASON} characters.")
    return reason.strip()


def _submission(session: Session, assignment: Assignment, submission_id: int) -> Submission:
    query = select(Submission).filter_by(id=submission_id, assignment_id=assignment.id)
    if (submission := session.scalar(query.with_for_update(key_share=True))) is None:
        raise NotFound(f"{assignment.slug} has no submission {submission_id}.")
    return submission


def _import(session: Session, assignment: Assignment, import_id: int) -> ClassImport:
    if (record := session.scalar(select(ClassImport).filter_by(id=import_id, assignment_id=assignment.id))) is None:
        raise NotFound(f"{assignment.slug} has no import {import_id}.")
    return record


def _described(record: ClassImport, assignment: Assignment, ids: Sequence[int]) -> str:
    return f"import {record.id} from {record.system} in {assignment.slug}, with {counted(len(ids), 'submission')}"


def _record(
    service: Service,
    session: Session,
    assignment: Assignment,
    actor_id: int | None,
    action: str,
    summary: str,
    **details: object,
) -> None:
    audit.record(session, service.now(), audit.Actor(actor_id, assignment.course_id), action, summary, **details)
