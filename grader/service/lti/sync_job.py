"""The job that reads an LMS's roster and sends it grades. It repeats until the course is disconnected.

For an archived course it sends the grades that were still waiting, and ends.
"""

from datetime import timedelta
from typing import Any

from sqlalchemy import update

from grader.lti.services import PlatformFailed, Services
from grader.service.context import Service
from grader.service.lti import connections, grade_passback, members, platforms
from grader.service.queue.handlers import RetryLater
from grader.storage.tables.lti import LtiContext

ROSTER_PAUSE = timedelta(hours=1)


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        context = session.get(LtiContext, arguments["context"])
    if context is None:
        return {}
    platform = Services(platforms.settings_of(context.platform), platforms.private_key(service))
    if context.roster_due_at <= service.now() and not context.course.is_archived:
        _read(service, context, platform)
    try:
        arrived, more = grade_passback.send_due(service, context, platform)
    except PlatformFailed as failure:
        _store(service, context, failures=context.failures + 1)
        raise RetryLater(grade_passback.pause_after(context.failures + 1), str(failure)) from failure
    if arrived:
        _store(service, context, failures=0, active_at=service.now())
    if context.course.is_archived and not more:
        return {}
    quiet = timedelta() if arrived else service.now() - context.active_at
    pause = min(max(quiet / 60, grade_passback.SHORTEST_PAUSE), grade_passback.LONGEST_PAUSE)
    raise RetryLater(timedelta() if more else pause, f"Watching for new grades to send to {context.platform.name}.")


def _read(service: Service, context: LtiContext, platform: Services) -> None:
    """A platform that refuses its roster or its list of columns may still take grades."""
    notes, pause = [], ROSTER_PAUSE
    # If reading the roster crashes, the retry skips it and still sends the grades.
    _store(service, context, roster_due_at=service.now() + grade_passback.LONGEST_PAUSE)
    try:
        if context.roster_url:
            notes.append(members.sync_roster(service, context, platform.members(context.roster_url)))
    except PlatformFailed as failure:
        notes.append(f"The roster could not be read. {failure}.")
        pause = grade_passback.LONGEST_PAUSE
    try:
        if context.columns_url and context.columns_scope:
            slugs = {each.id: each.resource for each in platform.columns(context.columns_url, context.columns_scope)}
            with service.write() as session:
                connections.note_columns(session, context, slugs, launched=False)
    except PlatformFailed as failure:
        notes.append(f"The gradebook's columns could not be read. {failure}.")
        pause = grade_passback.LONGEST_PAUSE
    _store(service, context, roster_note=" ".join(notes) or None, roster_due_at=service.now() + pause)


def _store(service: Service, context: LtiContext, **values: object) -> None:
    with service.write() as session:
        session.execute(update(LtiContext).filter_by(id=context.id).values(**values))
