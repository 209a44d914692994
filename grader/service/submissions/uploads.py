"""Taking an upload. The site, the API and imports all come through here."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

import structlog
from cachetools import LRUCache, cached
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from grader import intake
from grader.model.errors import BadAssignment
from grader.model.files import Files, digest
from grader.service.accounts.people import lock_people
from grader.service.assignments.versions import load_version_by_id
from grader.service.context import Service
from grader.service.errors import Conflict
from grader.service.gradebook.student_records import partner_of
from grader.service.queue.jobs import enqueue
from grader.service.submissions.admission import admission_for
from grader.storage.files import store_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.jobs import Job
from grader.storage.tables.partners import SharedSubmission
from grader.storage.tables.submissions import Submission

DOUBLE_CLICK = timedelta(seconds=10)

_STILL_ENROLLED = select(Enrolment.id).filter_by(id=bindparam("id"))
_LAST = (
    select(Submission)
    .filter_by(assignment_id=bindparam("assignment"), person_id=bindparam("person"))
    .order_by(Submission.id.desc())
    .limit(1)
)

log = structlog.get_logger()


class ConfirmationNeeded(Conflict):
    """The upload would cost something, and the student has not been told."""

    def __init__(self, warnings: Sequence[str]) -> None:
        super().__init__(" ".join([*warnings, "Nothing was stored; confirm, and upload again."]))
        self.warnings = tuple(warnings)


def take_upload(
    service: Service,
    enrolment: Enrolment,
    assignment: Assignment,
    uploads: Sequence[tuple[str, bytes]],
    *,
    warned: bool = True,
    arrived_at: datetime | None = None,
) -> Submission:
    """Once this returns, the files are stored and will be graded. If it raises, no attempt was used.

    Unless the student was `warned`, an upload that would spend a grace day or could lower their grade is refused.
    """
    arrived_at, person_id = arrived_at or service.now(), enrolment.person_id
    received = intake.receive(uploads, wanted_by(service, assignment))
    if received.mistake:
        raise intake.Refused(f"{received.mistake} No attempt was used.")
    with service.write() as session:
        partner = partner_of(session, assignment.id, person_id)
        lock_people(session, [person_id, partner.id] if partner else [person_id])
        if partner_of(session, assignment.id, person_id) != partner:
            raise Conflict("Your partner changed at this very moment. Nothing was stored; upload again.")
        if session.scalar(_STILL_ENROLLED, {"id": enrolment.id}) is None:
            raise Conflict("Your two accounts were merged at this very moment. Nothing was stored; sign in again.")
        if repeated := _repeated(session, assignment, person_id, received.files, arrived_at):
            return repeated
        admission = admission_for(session, arrived_at, assignment, enrolment)
        if admission.refusal:
            raise Conflict(admission.refusal)
        if admission.warnings and not warned:
            raise ConfirmationNeeded(admission.warnings)
        submission = add_submission(
            session, assignment, person_id, received.files, arrived_at, **receipt_of(session, received)
        )
        if partner and admission.shared:
            session.add(SharedSubmission(submission_id=submission.id, person_id=partner.id))
    log.info("upload accepted", submission=submission.id, course=assignment.course.slug, assignment=assignment.slug)
    return submission


@cached(LRUCache(64), key=lambda service, assignment: assignment.version.digest, lock=Lock())
def wanted_by(service: Service, assignment: Assignment) -> intake.Wanted:
    """A version from an earlier release may no longer load. Its uploads are still stored, going by their names."""
    version = assignment.version
    with service.read() as session, suppress(BadAssignment):
        return intake.Wanted.of(load_version_by_id(session, version.id))
    return intake.Wanted(version.submit, version.language)


def receipt_of(session: Session, received: intake.Received) -> dict[str, Any]:
    """Store the files that are not graded. Returns the submission's columns that tell what was handed in."""
    return {"origins": dict(received.origins), "ungraded": store_files(session, received.ungraded)}


def add_submission(
    session: Session,
    assignment: Assignment,
    person_id: int,
    files: Files,
    arrived_at: datetime,
    *,
    background: bool = False,
    **columns: object,
) -> Submission:
    """Store accepted files and queue their grading, without asking the course's policy."""
    submission = Submission(
        assignment_id=assignment.id,
        person_id=person_id,
        version_id=assignment.version_id,
        files=store_files(session, files),
        checksum=digest(files),
        arrived_at=arrived_at,
        **columns,
    )
    session.add(submission)
    session.flush()
    job = Job(
        kind="grade",
        person_id=person_id,
        course_id=assignment.course_id,
        submission_id=submission.id,
        version_id=assignment.version_id,
    )
    enqueue(session, arrived_at, job, background=background)
    return submission


def _repeated(
    session: Session, assignment: Assignment, person_id: int, files: Files, now: datetime
) -> Submission | None:
    """The person's last submission, if this upload is the same one sent twice."""
    last = session.scalar(_LAST, {"assignment": assignment.id, "person": person_id})
    if last is None or last.status == "failed" or last.set_aside or now - last.arrived_at > DOUBLE_CLICK:
        return None
    return last if (last.checksum, last.version_id) == (digest(files), assignment.version_id) else None


def take_form_upload(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    files: Sequence[tuple[str, bytes]],
    accepted_warnings: str,
    arrived_at: datetime | None = None,
) -> Submission:
    """`take_upload` for the site's form. Agreeing to warnings counts only if they are still the same."""
    upload = (service, viewer, assignment, files)
    try:
        return take_upload(*upload, warned=False, arrived_at=arrived_at)
    except ConfirmationNeeded as refusal:
        if " ".join(refusal.warnings) != accepted_warnings:
            raise
    return take_upload(*upload, warned=True, arrived_at=arrived_at)
