"""Loads a student's record, and asks `course.admission` whether they may upload."""

from datetime import datetime

from sqlalchemy.orm import Session

from grader.course.admission import Admission, Uploader, admit
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.gradebook.policy_store import load_rules, policy_of
from grader.service.gradebook.student_records import awaited_releases, load_records, partner_of
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment


def admission_for(session: Session, now: datetime, assignment: Assignment, enrolment: Enrolment) -> Admission:
    """Whether an upload would be taken now, and its warnings. Staff may always try an assignment."""
    if enrolment.course.is_archived:
        return Admission(refusal="This course is archived, and takes no uploads.")
    policy = policy_of(session, assignment)
    if enrolment.is_staff or policy.is_unconditional:
        return Admission()
    rules, _ = load_rules(session, now, assignment.course, as_student=True)
    if assignment.id not in rules.assignments:
        raise NotFound(f"{assignment.title} has just been withdrawn.")
    rules = rules.withholding(awaited_releases(session, now, rules, [enrolment.person_id])[enrolment.person_id])
    partner = partner_of(session, assignment.id, enrolment.person_id)
    records = load_records(session, rules, [enrolment.person_id, *([partner.id] if partner else [])])
    student = Uploader(enrolment.person.name, records[enrolment.person_id])
    other = Uploader(partner.name, records[partner.id]) if partner else None
    return admit(rules, rules.assignments[assignment.id], student, other, now)


def require_open(session: Session, now: datetime, assignment: Assignment, enrolment: Enrolment) -> None:
    """Until it opens, an assignment does not exist for students."""
    opens = policy_of(session, assignment).opens
    if opens and now < opens and not enrolment.is_staff:
        raise NotFound(f"This course has no assignment {assignment.slug}.")


def check_admission(service: Service, viewer: Enrolment, assignment: Assignment) -> Admission:
    with service.read() as session:
        return admission_for(session, service.now(), assignment, viewer)
