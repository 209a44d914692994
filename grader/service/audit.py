"""The audit log."""

from datetime import datetime

from sqlalchemy.orm import Session

from grader.storage.tables.audit import AuditEntry


def record(
    session: Session,
    now: datetime,
    action: str,
    summary: str,
    *,
    course_id: int | None,
    actor_id: int | None,
    **details: object,
) -> None:
    """Note a change, in the transaction that makes it. `details` must be fit for JSON."""
    session.add(
        AuditEntry(
            course_id=course_id, actor_id=actor_id, action=action, summary=summary, details=details, created_at=now
        )
    )
