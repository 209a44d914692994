"""Keeps two markers from being handed the same work. A claim forbids nothing, and ends by itself."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader.storage.database import insert
from grader.storage.tables.marking_claims import MarkingClaim
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission

CLAIM_LASTS = timedelta(minutes=30)


def claim(session: Session, now: datetime, assignment_id: int, submission_id: int, marker_id: int) -> bool:
    """False if another marker has it open. Otherwise the marker's earlier claim in this assignment ends."""
    values = {"marker_id": marker_id, "ends_at": now + CLAIM_LASTS}
    free = (MarkingClaim.marker_id == marker_id) | (MarkingClaim.ends_at <= now)
    upsert = insert(session, MarkingClaim).values(submission_id=submission_id, **values)
    upsert = upsert.on_conflict_do_update(index_elements=["submission_id"], set_=values, where=free)
    if session.scalar(upsert.returning(MarkingClaim.submission_id)) is None:
        return False
    release(session, assignment_id, marker_id, but=submission_id)
    return True


def release(session: Session, assignment_id: int, marker_id: int, *, but: int | None = None) -> None:
    others = select(Submission.id).where(Submission.assignment_id == assignment_id, Submission.id != but)
    session.execute(delete(MarkingClaim).filter_by(marker_id=marker_id).where(MarkingClaim.submission_id.in_(others)))


def claimants(session: Session, now: datetime, assignment_id: int) -> dict[int, Person]:
    """Who has which submission open."""
    query = select(MarkingClaim.submission_id, Person).join(Person, Person.id == MarkingClaim.marker_id)
    query = query.join(Submission, Submission.id == MarkingClaim.submission_id)
    return dict(
        session.execute(query.where(Submission.assignment_id == assignment_id, MarkingClaim.ends_at > now)).all()
    )
