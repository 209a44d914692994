"""Taking a learning system's "download all" zip into an assignment."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.times import parse_time
from grader.lms.archives import Skipped, read_archive
from grader.lms.matching import Match, label, match
from grader.lms.reconciling import reconcile
from grader.lms.rosters import RosterEntry, read_roster
from grader.model.errors import BadInput
from grader.model.files import digest
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.context import Service
from grader.service.courses.roster_import import as_entry, enrolments_in
from grader.service.submissions.uploads import add_submission
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.submissions import Submission

# Between two transactions, live uploads get their turn.
_AT_ONCE = 50

_Existing = dict[int, set[tuple[str, datetime]]]
"""By person, the checksum and arrival of each submission that counts for them."""


class ImportedUpload(NamedTuple):
    match: Match
    time: datetime | None
    """None where the archive does not tell, and the work is taken as on time."""

    @property
    def person_id(self) -> int:
        return self.match.person.row


@dataclass(frozen=True)
class ImportPlan:
    system: str
    new: Sequence[ImportedUpload]
    known: int
    """Hand-ins that the assignment has already."""
    skipped: Sequence[Skipped]
    without: Sequence[RosterEntry]
    """Students with nothing in the archive."""


def preview_import(
    service: Service, assignment: Assignment, name: str, data: bytes, worksheet: bytes | None = None
) -> ImportPlan:
    """`worksheet` is a roster from the same system that supplies its ids, such as Moodle's grading worksheet."""
    version = assignment.version
    archive = read_archive(name, data, version.submit)
    with service.read() as session:
        members = {each.person_id: as_entry(each) for each in enrolments_in(session, assignment.course_id)}
        held = _existing(session, assignment)
    if worksheet is not None:
        _add_ids(members, read_roster(worksheet))
    matching = match(archive, list(members.values()), version.submit, version.language)
    arrivals, skipped = [], matching.skipped
    for found in matching.matches:
        time = _time_of(found, assignment.course.timezone)
        if time and time > service.now():
            why = f"Its time lies in the future. Set the learning system's clock to {assignment.course.timezone}."
            skipped.append(Skipped(label(found.hand_in), why))
        else:
            arrivals.append(ImportedUpload(found, time))
    new = [each for each in arrivals if not _is_imported(each, held)]
    present = matching.unsettled | {each.person for each in matching.matches}
    without = [each for each in members.values() if each.role == "student" and not each.dropped and each not in present]
    return ImportPlan(archive.system, new, len(arrivals) - len(new), skipped, without)


def import_hand_ins(service: Service, assignment: Assignment, planned: ImportPlan, actor_id: int | None) -> int:
    """Store and queue what a preview found; returns how many. If it is cut short, importing again adds the rest.

    The closing time and the limit on attempts do not apply: the learning system has had its own.
    """
    added, now = 0, service.now()
    on_time = min(now, assignment.due_at or now)
    for start in range(0, len(planned.new), _AT_ONCE):
        arrivals = planned.new[start : start + _AT_ONCE]
        with service.write() as session:
            people = {each.person_id for each in arrivals}
            paired = select(Pairing.person_id, Pairing.partner_id).filter_by(assignment_id=assignment.id)
            partners = {
                one: other for one, other in session.execute(paired.where(Pairing.person_id.in_(people))) if other
            }
            lock_people(session, people | set(partners.values()))
            held = _existing(session, assignment, people)
            for each in (each for each in arrivals if not _is_imported(each, held)):
                files, time = each.match.files, each.time or on_time
                submission = add_submission(session, assignment, each.person_id, files, time, background=True)
                if partner := partners.get(each.person_id):
                    session.add(SharedSubmission(submission_id=submission.id, person_id=partner))
                    held[partner].add((submission.checksum, time))
                added += 1
    with service.write() as session:
        summary = f"Imported {counted(added, 'submission')} to {assignment.slug} from {planned.system}"
        left_out = [f"{what}: {why}" for what, why in planned.skipped]
        audit.record(
            session, now, audit.Actor(actor_id, assignment.course_id), "archive.import", summary, skipped=left_out
        )
    return added


def _add_ids(members: dict[int, RosterEntry], entries: Sequence[RosterEntry]) -> None:
    for entry, key in zip(entries, reconcile(entries, members), strict=True):
        if key is not None:
            known = members[key]
            members[key] = replace(
                known,
                # Moodle's archive is checked against the name, as Moodle spells it.
                name=entry.name if entry.participant else known.name,
                participant=entry.participant,
                submitted=entry.submitted,
                username=entry.username or known.username,
                canvas_id=entry.canvas_id or known.canvas_id,
            )


def _time_of(found: Match, zone: str) -> datetime | None:
    with suppress(BadInput):
        return parse_time(found.hand_in.time or found.person.submitted or "", zone)
    return None


def _existing(session: Session, assignment: Assignment, people: Collection[int] | None = None) -> _Existing:
    own = select(Submission.person_id, Submission.checksum, Submission.arrived_at)
    shared = select(SharedSubmission.person_id, Submission.checksum, Submission.arrived_at).join(Submission)
    held: _Existing = defaultdict(set)
    for query in (own, shared):
        whose = [] if people is None else [query.selected_columns[0].in_(people)]
        for person, checksum, time in session.execute(query.where(Submission.assignment_id == assignment.id, *whose)):
            held[person].add((checksum, time))
    return held


def _is_imported(arrival: ImportedUpload, held: _Existing) -> bool:
    checksum = digest(arrival.match.files)
    return any(known == checksum and arrival.time in (None, time) for known, time in held[arrival.person_id])
