"""Taking a learning system's "download all" zip into an assignment."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from grader.course.policy import Policy
from grader.course.times import parse_time
from grader.course.timing import Timing
from grader.lms.archives import Archive, Skipped, read_archive
from grader.lms.class_lists import ClassList, read_class_list
from grader.lms.matching import Choices, Match, Question, match, piece_named
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts.people import lock_people
from grader.service.context import Service
from grader.service.courses.named_students import students_named
from grader.service.courses.roster_import import as_entry, enrolments_in
from grader.service.gradebook.policy_store import policy_of
from grader.service.submissions.import_changes import Arrival, Changes, Held
from grader.service.submissions.uploads import add_submission, receipt_of, wanted_by
from grader.storage.files import store_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.partners import Pairing, SharedSubmission
from grader.storage.tables.submissions import ClassImport, Submission

# The files are stored ahead in small transactions, between which live uploads get their turn.
_AT_ONCE = 50


class ByHand(NamedTuple):
    """What an instructor has typed, by piece."""

    students: Mapping[str, str] = {}
    """Names or logins. With none, the piece is left out."""
    files: Mapping[str, str] = {}
    """The file that is the program."""


@dataclass(frozen=True)
class ImportPlan:
    system: str
    arrivals: Sequence[Arrival]
    drafts: Sequence[Match]
    by_hand: frozenset[str]
    members: Mapping[int, RosterEntry]
    skipped: Sequence[Skipped]
    questions: Sequence[Question]
    without: Sequence[RosterEntry]
    """Students with nothing in the archive."""
    new: Sequence[Held]
    corrected: Sequence[Held]
    known: int
    """Hand-ins that the assignment has already."""
    lms_points: float | None

    @property
    def untimed(self) -> int:
        """How many of the new ones may be late by an unknown amount."""
        return sum(not each.timing.is_timed and each.timing.called_late is not False for each in self.new)

    def names_of(self, held: Held) -> str:
        return ", ".join(self.members[key].name or self.members[key].login for key in held.authors)


class Imported(NamedTuple):
    added: int
    corrected: int

    def __str__(self) -> str:
        corrected = f", and corrected {self.corrected}" if self.corrected else ""
        return f"Imported {counted(self.added, 'submission')}{corrected}"


def preview_import(
    service: Service,
    assignment: Assignment,
    name: str,
    data: bytes,
    worksheet: bytes | None = None,
    by_hand: ByHand = ByHand(),  # noqa: B008
) -> ImportPlan:
    """`worksheet` is a list from the same system that supplies its ids, such as Moodle's grading worksheet."""
    zone, now = assignment.course.timezone, service.now()
    with service.read() as session:
        members = {each.person_id: as_entry(each) for each in enrolments_in(session, assignment.course_id)}
        held, partners = _held(session, assignment), _partners(session, assignment)
        policy = policy_of(session, assignment)
    listed = ClassList([*members.values()]) if worksheet is None else read_class_list(worksheet).applied_to(members)
    archive = read_archive(name, data, assignment.version.submit, listed.people)
    choices = _choices(service, assignment, archive, listed, held, by_hand)
    matching = match(archive, listed, wanted_by(service, assignment), choices)
    arrivals, skipped = [], matching.skipped
    for arrival in (_arrival(found, archive.system, policy, zone) for found in matching.matches):
        if arrival.time and arrival.time > now:
            why = f"Its time lies in the future. Set the learning system's clock to {zone}."
            skipped.append(Skipped(arrival.match.hand_in.label, why))
        else:
            arrivals.append(arrival)
    changes = _changes(
        Changes(held, partners, now), archive.system, arrivals, matching.drafts, frozenset(choices.people)
    )
    present = {person.row for found in matching.matches for person in found.people}
    present |= {partners[key] for key in present & partners.keys()} | {person.row for person in matching.unsettled}
    return ImportPlan(
        archive.system,
        arrivals,
        matching.drafts,
        frozenset(choices.people),
        members,
        skipped,
        list(matching.questions.values()),
        [each for key, each in members.items() if each.role == "student" and not each.dropped and key not in present],
        [each for each in changes.held if each.arrival],
        [each for each in changes.held if each.corrections and not each.arrival],
        changes.known,
        listed.points_of(policy.lms_column or assignment.title),
    )


def import_hand_ins(service: Service, assignment: Assignment, planned: ImportPlan, actor_id: int | None) -> Imported:
    """Store and queue what a preview found, and make its corrections: all of it, or nothing.

    The closing time and the limit on attempts do not apply: the learning system has had its own.
    """
    for start in range(0, len(planned.new), _AT_ONCE):
        with service.write() as session:
            for arrival in filter(None, (each.arrival for each in planned.new[start : start + _AT_ONCE])):
                store_files(session, arrival.match.received.files)
    now = service.now()
    with service.write() as session:
        lock_people(session, planned.members)
        changes = Changes(_held(session, assignment), _partners(session, assignment), now)
        changes = _changes(changes, planned.system, planned.arrivals, planned.drafts, planned.by_hand)
        changed = [each for each in changes.held if each.arrival or each.corrections]
        added = sum(each.arrival is not None for each in changed)
        record = ClassImport(assignment_id=assignment.id, system=planned.system, actor_id=actor_id, created_at=now)
        if added:
            session.add(record)
            session.flush()
        if planned.lms_points:
            same_system = update(ClassImport).filter_by(assignment_id=assignment.id, system=planned.system)
            session.execute(same_system.values(lms_points=planned.lms_points))
        for held in changed:
            _store(session, assignment, held, record)
        imported = Imported(added, len(changed) - added)
        audit.record(
            session,
            now,
            audit.Actor(actor_id, assignment.course_id),
            "archive.import",
            f"{imported} to {assignment.slug} from {planned.system}",
            skipped=[f"{what}: {why}" for what, why in planned.skipped],
            corrected=[f"Submission {each.id}: {each.correction}" for each in changed if not each.arrival],
            by_hand=sorted(planned.by_hand),
        )
    return imported


def _changes(
    changes: Changes, system: str, arrivals: Sequence[Arrival], drafts: Sequence[Match], by_hand: frozenset[str]
) -> Changes:
    changes.take(arrivals, lists_attempts=system in ("Blackboard", "Brightspace"), by_hand=by_hand)
    changes.drop_drafts(drafts)
    return changes


def _choices(
    service: Service, assignment: Assignment, archive: Archive, listed: ClassList, held: Sequence[Held], by_hand: ByHand
) -> Choices:
    people = {person.row: person for person in listed.people}
    earlier = {
        each.piece: [people[key] for key in each.authors if key in people]
        for each in held
        if each.piece and not each.set_aside
    }
    by_login = {each.login: each for each in listed.people if each.role == "student" and not each.dropped}
    typed: dict[str, list[RosterEntry]] = {}
    with service.read() as session:
        for piece, text in by_hand.students.items():
            # The preview sends a login back for each piece, and a search for each would read the class each time.
            if text.strip() in by_login:
                named = [by_login[text.strip()]]
            else:
                named = (
                    [people[each.id] for each in students_named(session, assignment.course, text)]
                    if text.strip()
                    else []
                )
            typed[piece_named(archive, piece)] = named
    return Choices(typed, {piece_named(archive, piece): path for piece, path in by_hand.files.items()}, earlier)


def _arrival(found: Match, system: str, policy: Policy, zone: str) -> Arrival:
    """A time that the course's clocks skip or repeat is not known."""
    time, called_late = None, found.hand_in.called_late
    with suppress(BadInput):
        time = parse_time(found.hand_in.time or "", zone)
    due = policy.due_in(found.people[0].section)
    if system == "Moodle" and called_late is None and time and due and time <= due:
        called_late = False  # Moodle may have no deadline at all, but then ours agrees with its silence
    return Arrival(found, time, called_late)


def _partners(session: Session, assignment: Assignment) -> dict[int, int]:
    paired = select(Pairing.person_id, Pairing.partner_id).filter_by(assignment_id=assignment.id)
    return {one: other for one, other in session.execute(paired) if other}


def _held(session: Session, assignment: Assignment) -> list[Held]:
    own = Submission.assignment_id == assignment.id
    sharers: dict[int, list[int]] = defaultdict(list)
    for key, person in session.execute(
        select(SharedSubmission.submission_id, SharedSubmission.person_id).join(Submission).where(own)
    ):
        sharers[key].append(person)
    rows = session.execute(
        select(Submission.id, Submission.person_id, Submission.checksum, Submission.arrived_at, Submission.import_id)
        .add_columns(Submission.is_timed, Submission.called_late, Submission.days_late)
        .add_columns(Submission.piece, Submission.set_aside, Submission.set_aside_reason)
        .where(own)
        .order_by(Submission.id)
    )
    return [
        Held(
            row.id,
            [row.person_id, *sharers[row.id]],
            row.checksum,
            row.arrived_at,
            Timing(row.is_timed, row.called_late, row.days_late),
            row.import_id is not None,
            row.piece,
            row.set_aside,
            row.set_aside_reason,
        )
        for row in rows
    ]


def _store(session: Session, assignment: Assignment, held: Held, record: ClassImport) -> None:
    columns: dict[str, object] = {
        "is_timed": held.timing.is_timed,
        "called_late": held.timing.called_late,
        "days_late": held.timing.days,
        "piece": held.piece,
        "set_aside": held.set_aside,
        "set_aside_reason": held.set_aside_reason,
    }
    if held.arrival:
        columns |= {"import_id": record.id, **receipt_of(session, held.arrival.match.received)}
    uploader, *sharers = held.authors
    if held.id is None:
        assert held.arrival is not None
        files = held.arrival.match.received.files
        held.id = add_submission(session, assignment, uploader, files, held.arrived_at, background=True, **columns).id
    else:
        session.execute(update(Submission).filter_by(id=held.id).values(arrived_at=held.arrived_at, **columns))
        shared = set(session.scalars(select(SharedSubmission.person_id).filter_by(submission_id=held.id)))
        sharers = [each for each in sharers if each not in shared]
    session.add_all(SharedSubmission(submission_id=held.id, person_id=each) for each in sharers)
