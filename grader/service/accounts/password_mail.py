"""Mailing password links. A worker creates each link as it sends it, so no job row holds one."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from grader.model.wording import counted
from grader.service import audit
from grader.service.accounts.password_reset import Link, new_link, newcomers
from grader.service.context import Mailer, MailPutOff, Service
from grader.service.errors import Conflict
from grader.service.queue.handlers import enqueue_job
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.links import PasswordLink
from grader.storage.tables.people import Person

# A worker that is sending mail grades nothing, so it sends few at a time.
BATCH = 20


class Sent(NamedTuple):
    mailed: list[str]
    refused: list[str]
    """Logins whose mail the server would not take."""


def invite(service: Service, course: Course, *, again: bool = False, actor_id: int | None = None) -> int:
    """Have workers mail the course's newcomers. Returns how many there are."""
    with service.write() as session:
        people = _to_invite(session, service, course, again, actor_id)
        for start in range(0, len(people), BATCH):
            _queue(session, service.now(), people[start : start + BATCH], course.id, None)
    return len(people)


def invite_now(service: Service, course: Course, *, again: bool = False) -> Sent:
    """`invite`, with no need of a worker."""
    with service.write() as session:
        people = _to_invite(session, service, course, again, None)
    return send_links(service, people, course.id, service.now())


def mail_link(service: Service, instructor: Enrolment, person: Person) -> None:
    _mailer(service)
    if not person.email:
        raise Conflict(f"{person.name} has no e-mail address.")
    with service.write() as session:
        now, course_id, actor_id = service.now(), instructor.course_id, instructor.person_id
        _queue(session, now, [person.id], course_id, actor_id)
        audit.record(session, now, audit.Actor(actor_id, course_id), "link.mail", f"Mailed a link to {person.name}")


def ask_for_reset(service: Service, login: str) -> None:
    """Queue a reset mail. It does not reveal whether the account exists."""
    _mailer(service)
    login = login.strip().lower()
    named = select(Person.id).where(or_(Person.login == login, Person.email == login), Person.email.is_not(None))
    with service.write() as session:
        for person_id in session.scalars(named).all():
            _queue(session, service.now(), [person_id], None, person_id)


def send_links(service: Service, people: Sequence[int], course_id: int | None, asked_at: datetime) -> Sent:
    """Safe to repeat: it skips those whose mail was taken or refused since `asked_at`. Raises `MailUnavailable`."""
    sent, put_off = Sent([], []), None
    with _mailer(service).connect() as send:
        for person_id in people:
            try:
                _send_link(service, send, person_id, course_id, asked_at, sent)
            except MailPutOff as error:
                put_off = error
    if put_off:
        raise put_off
    return sent


def _send_link(
    service: Service,
    send: Callable[[str, str, str], bool],
    person_id: int,
    course_id: int | None,
    asked_at: datetime,
    sent: Sent,
) -> None:
    own = (PasswordLink.person_id == person_id, PasswordLink.created_at >= asked_at)
    with service.write() as session:
        now, person = service.now(), session.get_one(Person, person_id)
        course = session.get(Course, course_id) if course_id else None
        answered = select(PasswordLink).where(PasswordLink.delivery.in_(("mailed", "refused")), *own)
        if not person.email or session.scalar(answered):
            return
        link = new_link(session, service, person, "sending")
    taken = None
    try:
        taken = send(person.email, *_letter(link, course, now))
    finally:
        with service.write() as session:
            sending = (PasswordLink.delivery == "sending", *own)
            settled = update(PasswordLink).where(*sending).values(delivery="mailed" if taken else "refused")
            session.execute(delete(PasswordLink).where(*sending) if taken is None else settled)
    (sent.mailed if taken else sent.refused).append(person.login)


def _to_invite(session: Session, service: Service, course: Course, again: bool, actor_id: int | None) -> list[int]:
    """Unless `again`, without those who hold a mailed link that still works."""
    _mailer(service)
    now = service.now()
    holding = select(PasswordLink.person_id).where(PasswordLink.delivery == "mailed", PasswordLink.expires_at > now)
    invited = set() if again else set(session.scalars(holding))
    people = [person.id for person in newcomers(session, course.id) if person.email and person.id not in invited]
    if people:
        summary = f"Sent {counted(len(people), 'invitation')} by mail"
        audit.record(session, now, audit.Actor(actor_id, course.id), "link.mail", summary)
    return people


def _queue(session: Session, now: datetime, people: Sequence[int], course_id: int | None, waiting: int | None) -> None:
    arguments = {"people": list(people), "course": course_id, "asked_at": now.isoformat()}
    enqueue_job(session, now, "send_links", arguments, course_id=course_id, person_id=waiting)


def _mailer(service: Service) -> Mailer:
    if service.mailer is None:
        raise Conflict("This site sends no mail. An instructor of your course can give you a link.")
    return service.mailer


def _letter(link: Link, course: Course | None, now: datetime) -> tuple[str, str]:
    """The mail's subject and body."""
    if course and not link.person.password_hash:
        subject, cause = f"Join {course.title}", f"You have been added to {course.title} on Steadfast."
    else:
        subject = "Choose a new password for Steadfast"
        cause = "A new password was asked for you. If you do not need one, ignore this mail: nothing has changed."
    life = link.expires_at - now
    lasts = counted(life.days, "day") if life.days > 1 else "24 hours"
    return subject, (
        f"Hello {link.person.name},\n\n{cause}\n\nChoose your password here:\n\n{link.url}\n\n"
        f"The link works once, within {lasts}. Your login is {link.person.login}\n"
    )
