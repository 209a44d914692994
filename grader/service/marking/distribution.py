"""Sharing out the marking among staff, and each marker's queue and progress."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from grader.model.errors import BadInput
from grader.service import audit
from grader.service.context import Service
from grader.service.gradebook.counted_work import counted_work, staff_of
from grader.service.gradebook.grades import Gradebook, Student, gradebook
from grader.service.marking import claims
from grader.service.marking.later_attempts import came_after, later_attempt
from grader.service.paging import Page
from grader.storage.database import insert
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.marks import MARK_STANDS, Mark, MarkingSettings, MarkingShare
from grader.storage.tables.people import Person

State = Literal["outdated", "unmarked", "marked"]
STATES: Sequence[State] = ("outdated", "unmarked", "marked")


class MarkingItem(NamedTuple):
    """An attempt that counts. It is `outdated` if its marks were given to another, or before a later one came."""

    submission_id: int
    students: Sequence[Student]
    marker_id: int | None
    state: State


@dataclass(frozen=True)
class MarkingQueue:
    pieces: Sequence[MarkingItem]
    page: Page
    progress: Mapping[int | None, Counter[State]]
    """By marker."""
    staff: Mapping[int, str]
    names_hidden: bool
    claimants: Mapping[int, Person]
    """Who has which submission open."""


def marking_queue(service: Service, assignment: Assignment, marker_id: int | None, page_number: int) -> MarkingQueue:
    with service.read() as session:
        pieces = _items(session, gradebook(session, service.now(), assignment.course), assignment)
        claimants = claims.claimants(session, service.now(), assignment.id)
        staff, names_hidden = staff_of(session, assignment.course_id), are_names_hidden(session, assignment.id)
    progress: dict[int | None, Counter[State]] = defaultdict(Counter)
    for piece in pieces:
        progress[piece.marker_id][piece.state] += 1
    chosen = [piece for piece in pieces if marker_id in (None, piece.marker_id)]
    page = Page.of(len(chosen), page_number)
    return MarkingQueue(page.rows(chosen), page, dict(progress), staff, names_hidden, claimants)


def next_to_mark(service: Service, viewer: Enrolment, assignment: Assignment, after: int) -> int | None:
    """Claims the next piece that no other marker has open: from the viewer's share, and then from what is nobody's."""
    now = service.now()
    with service.read() as session:
        pieces = _items(session, gradebook(session, now, assignment.course), assignment)
    waiting = sorted(
        (piece.marker_id is None, piece.submission_id < after, piece.submission_id)
        for piece in pieces
        if piece.state != "marked" and piece.marker_id in (viewer.person_id, None) and piece.submission_id != after
    )
    with service.write() as session:
        for *_, submission_id in waiting:
            if claims.claim(session, now, assignment.id, submission_id, viewer.person_id):
                return submission_id
        claims.release(session, assignment.id, viewer.person_id)
    return None


def marking_progress(session: Session, book: Gradebook, assignment: Assignment) -> Counter[State]:
    return Counter(piece.state for piece in _items(session, book, assignment))


def share_out(service: Service, viewer: Enrolment, assignment: Assignment, marker_ids: Collection[int]) -> None:
    """Share the unmarked work evenly. Partners stay together, and students who submit later have a marker too."""
    with service.read() as session:
        book, staff = gradebook(session, service.now(), assignment.course), staff_of(session, assignment.course_id)
    if not marker_ids or not set(marker_ids) <= set(staff):
        raise BadInput("Choose at least one marker from the course's staff.")
    hands = [[student.id for student in students] for students in counted_work(book, assignment.id).values()]
    hands += [[person] for person in book.by_student if book.grade(person, assignment.id).attempt is None]
    with service.write() as session:
        session.execute(select(Assignment.id).filter_by(id=assignment.id).with_for_update(key_share=True))
        marked = select(Mark.person_id, Mark.marker_id).filter_by(assignment_id=assignment.id).where(MARK_STANDS)
        shares = dict(session.execute(marked).all())
        unmarked = (hand for hand in hands if not all(person in shares for person in hand))
        for hand, marker in zip(unmarked, itertools.cycle(sorted(set(marker_ids))), strict=False):
            shares |= dict.fromkeys(hand, marker)
        session.execute(delete(MarkingShare).filter_by(assignment_id=assignment.id))
        if rows := [{"person_id": person, "marker_id": marker} for person, marker in shares.items()]:
            session.execute(insert(session, MarkingShare).values(assignment_id=assignment.id), rows)
        names = ", ".join(name for key, name in staff.items() if key in marker_ids)
        audit.record(
            session,
            service.now(),
            audit.Actor.of(viewer),
            "marking.share",
            f"Shared out {assignment.slug} among {names}",
        )


def hide_names(service: Service, viewer: Enrolment, assignment: Assignment, hidden: bool) -> None:
    with service.write() as session:
        row = insert(session, MarkingSettings).values(assignment_id=assignment.id, names_hidden=hidden)
        session.execute(row.on_conflict_do_update(index_elements=["assignment_id"], set_={"names_hidden": hidden}))
        summary = f"{'Hid' if hidden else 'Showed'} names while {assignment.slug} is marked"
        audit.record(session, service.now(), audit.Actor.of(viewer), "marking.names", summary)


def names_hidden_in(service: Service, assignment: Assignment) -> bool:
    with service.read() as session:
        return are_names_hidden(session, assignment.id)


def are_names_hidden(session: Session, assignment_id: int) -> bool:
    return bool(session.scalar(select(MarkingSettings.names_hidden).filter_by(assignment_id=assignment_id)))


def outdated_marks(session: Session, book: Gradebook, marker_id: int) -> Counter[int]:
    """By assignment, for how many of this person's marks there is another attempt to read."""
    query = select(Mark.assignment_id, Mark.person_id, Mark.problem, Mark.submission_id, Mark.marked_at)
    query = query.where(Mark.marker_id == marker_id, MARK_STANDS, Mark.assignment_id.in_(book.rules.assignments))
    replaced = {
        (key, grade.submission_id)
        for key, person, problem, marked, marked_at in session.execute(query)
        if person in book.by_student and problem in (grade := book.grade(person, key)).assignment.by_hand
        if grade.submission_id not in (marked, None) or came_after(later_attempt(grade), marked_at)
    }
    return Counter(key for key, _ in replaced)


def _items(session: Session, book: Gradebook, assignment: Assignment) -> list[MarkingItem]:
    """Outdated work first, then unmarked, then marked; each in order of arrival, which reveals no name."""
    assignment_id, staff = assignment.id, staff_of(session, assignment.course_id)
    shared = select(MarkingShare.person_id, MarkingShare.marker_id).filter_by(assignment_id=assignment_id)
    # The share of someone who has left the staff is nobody's.
    shares = dict(session.execute(shared.where(MarkingShare.marker_id.in_(staff))).all())
    problems = book.rules.assignments[assignment_id].by_hand
    given = select(Mark.person_id, func.min(Mark.marked_at)).filter_by(assignment_id=assignment_id)
    marked_at = dict(
        session.execute(given.where(MARK_STANDS, Mark.problem.in_(problems)).group_by(Mark.person_id)).all()
    )
    pieces = []
    for submission_id, students in counted_work(book, assignment_id).items():
        grades = {student.id: book.grade(student.id, assignment_id) for student in students}
        marked = {grade.work.marked_attempts.get(problem) for grade in grades.values() for problem in problems}
        unseen = (came_after(later_attempt(grades[each]), marked_at[each]) for each in grades if each in marked_at)
        state: State = "unmarked" if None in marked else "marked"
        if marked - {submission_id, None} or any(unseen):
            state = "outdated"
        pieces.append(MarkingItem(submission_id, students, shares.get(students[0].id), state))
    return sorted(pieces, key=lambda piece: (STATES.index(piece.state), piece.submission_id))
