"""Adds the stored faulty lines to a report."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.model.report import Report
from grader.storage.tables.locations import RunLocation


def with_locations(session: Session, run_id: int, report: Report, *, for_staff: bool) -> Report:
    """`report` is the run's, or a part of it. Only staff get the edits."""
    if not report.has_findings:
        return report
    rows = session.scalars(select(RunLocation).filter_by(run_id=run_id))
    return report.located({row.problem: row.location for row in rows}, with_edits=for_staff)
