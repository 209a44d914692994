"""The steps of an LTI launch: from the platform's login request to a signed-in member of a course."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.lti.launch import LaunchRefused, authentication_url, deep_link_response, verified
from grader.lti.messages import Launch
from grader.service import audit
from grader.service.accounts import identities, sign_on_tickets
from grader.service.context import Service
from grader.service.courses.courses import find_enrolment, lock_course
from grader.service.errors import Forbidden
from grader.service.lti import accounts, connections, members, platforms
from grader.service.lti.grade_passback import SHORTEST_PAUSE
from grader.storage.database import insert
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.lti import LtiContext, LtiPlatform
from grader.storage.tables.people import Person

UNCONFIRMED = (
    "You are a student here, as the platform's roster does not list you as staff, or not yet. If that is still so in a "
    "minute, an instructor can give you your role under People."
)


@dataclass(frozen=True)
class NeedsSignIn:
    """The person has to sign in here once."""

    launch: Launch
    claim: identities.Claim


@dataclass(frozen=True)
class NeedsCourse:
    """An instructor has to say which of their `courses` this is."""

    launch: Launch
    person: Person
    courses: list[Course]


@dataclass(frozen=True)
class Admitted:
    launch: Launch
    person: Person
    course: Course
    role: str


@dataclass(frozen=True)
class DeepLinkChoice:
    """For each assignment, the signed answer that makes the platform link to it."""

    launch: Launch
    course: Course
    answers: list[tuple[Assignment, str]]


def begin(
    service: Service, issuer: str, client_id: str | None, login_hint: str, message_hint: str | None, browser: str
) -> str:
    """Returns where the browser asks the platform for a launch."""
    registered = platforms.list_platforms(service)
    match [each for each in registered if each.issuer == issuer and client_id in (None, each.client_id)]:
        case [platform]:
            nonce = secrets.token_urlsafe()
            # The launch comes as a POST from another site, without cookies. The browser is checked one step later.
            content = {"platform": platform.id, "nonce": nonce, "began_in": browser}
            return authentication_url(
                platforms.settings_of(platform),
                login_hint=login_hint,
                message_hint=message_hint,
                redirect_uri=platforms.launch_url(service),
                state=sign_on_tickets.issue(service, "login", content, None),
                nonce=nonce,
            )
        case []:
            raise LaunchRefused("This platform is not registered here. The site's operator can add it.")
    raise LaunchRefused("This platform has several registrations here, and sent no `client_id` to choose by.")


def receive(service: Service, state: str, id_token: str) -> tuple[str, Launch]:
    """Check a launch, which can be done only once. Returns the ticket with which to go on."""
    login = sign_on_tickets.spend(service, "login", state)
    with service.read() as session:
        platform = _platform(session, login["platform"])
    launch = verified(platforms.settings_of(platform), id_token, login["nonce"])
    if launch.is_test_user:
        raise Forbidden("The platform's test student gets no account here. Leave its student view, and open the link.")
    if launch.role is None or (launch.is_choice and launch.role == "student"):
        wanted = "instructor or TA" if launch.is_choice else "student, TA or instructor"
        raise Forbidden(f"The platform does not list you as {wanted} of this course.")
    # Choosing happens in a frame, where there are no cookies. It signs nobody in.
    browser = None if launch.is_choice else login["began_in"]
    return sign_on_tickets.issue(
        service, "launch", {"platform": platform.id, "launch": launch.model_dump()}, browser
    ), launch


def proceed(
    service: Service, key: str, cookies: Collection[str]
) -> NeedsSignIn | NeedsCourse | Admitted | DeepLinkChoice:
    """Continue a verified launch. Its ticket is used up only when no further step is needed."""
    content = sign_on_tickets.read(service, "launch", key, cookies)
    launch = Launch.model_validate(content["launch"])
    with service.write() as session:
        now, platform = service.now(), _platform(session, content["platform"])
        claim = accounts.claim_of(platform, launch)
        if (context := _context(session, platform, launch)) is None:
            return _unconnected(session, now, launch, claim)
        lock_course(session, context.course_id)
        _store_service_urls(session, now, context, launch)
        if (person := members.admit(session, now, context, launch, "launch")) is None:
            return NeedsSignIn(launch, claim)
        viewer = session.scalars(select(Enrolment).filter_by(course_id=context.course_id, person_id=person.id)).one()
        assignments = session.scalars(
            select(Assignment).filter_by(course_id=context.course_id).where(IS_PUBLISHED)
        ).all()
    sign_on_tickets.spend(service, "launch", key)
    if viewer.dropped:
        raise Forbidden("The staff have taken you out of this course here. Ask them if that is a mistake.")
    if not launch.is_choice:
        return Admitted(launch, person, context.course, viewer.role)
    if not viewer.is_staff:
        raise Forbidden("Only this course's staff can link to its assignments. " + UNCONFIRMED)
    answers = [(assignment, _answer(service, platform, launch, assignment)) for assignment in assignments]
    return DeepLinkChoice(launch, context.course, sorted(answers, key=lambda each: each[0].title))


def connect(service: Service, key: str, cookies: Collection[str], course: str) -> None:
    """The platform's instructors become this course's, so it takes someone who is an instructor on both sides."""
    content = sign_on_tickets.read(service, "launch", key, cookies)
    launch = Launch.model_validate(content["launch"])
    with service.write() as session:
        now, platform = service.now(), _platform(session, content["platform"])
        person = identities.recognise(session, now, accounts.claim_of(platform, launch))
        teacher = find_enrolment(session, course, person.id) if person and launch.role == "instructor" else None
        if teacher is None or teacher.role != "instructor":
            raise Forbidden("Only an instructor of both courses can connect them.")
        row = insert(session, LtiContext).values(
            platform_id=platform.id,
            deployment=launch.deployment,
            remote_id=launch.context,
            title=launch.course_title,
            course_id=teacher.course_id,
            active_at=now,
            roster_due_at=now,
        )
        if session.scalar(row.on_conflict_do_nothing().returning(LtiContext.id)):
            summary = f"Connected {launch.course_title} on {platform.name}"
            audit.record(session, now, audit.Actor.of(teacher), "lti.connect", summary)


def _unconnected(session: Session, now: datetime, launch: Launch, claim: identities.Claim) -> NeedsSignIn | NeedsCourse:
    if launch.role != "instructor":
        raise Forbidden("This course is not connected yet. Its instructor has to open this link first.")
    if (person := identities.recognise(session, now, claim)) is None:
        return NeedsSignIn(launch, claim)
    taught = select(Enrolment).filter_by(person_id=person.id, role="instructor", dropped=False)
    courses = (each.course for each in session.scalars(taught.order_by(Enrolment.id.desc())))
    return NeedsCourse(launch, person, [course for course in courses if not course.is_archived])


def _store_service_urls(session: Session, now: datetime, context: LtiContext, launch: Launch) -> None:
    """Store the roster's and the gradebook's URLs that a launch carries, and schedule a sync."""
    gradebook = launch.gradebook
    context.title, context.roster_url = launch.course_title, launch.roster_url or context.roster_url
    context.product = (launch.product or "").lower()
    if gradebook.takes_scores and gradebook.lineitems and gradebook.listing_scope:
        context.columns_url, context.columns_scope = gradebook.lineitems, gradebook.listing_scope
    if gradebook.takes_scores and gradebook.lineitem and not launch.is_choice:
        connections.note_columns(session, context, {gradebook.lineitem: launch.assignment}, launched=True)
    connections.schedule_sync(session, now, context, SHORTEST_PAUSE)


def _answer(service: Service, platform: LtiPlatform, launch: Launch, assignment: Assignment) -> str:
    return deep_link_response(
        platforms.settings_of(platform),
        platforms.private_key(service),
        launch,
        url=platforms.launch_url(service),
        assignment=assignment.slug,
        title=assignment.title,
        max_points=assignment.version.max_score,
    )


def _platform(session: Session, platform_id: int) -> LtiPlatform:
    if (platform := session.get(LtiPlatform, platform_id)) is None:
        raise sign_on_tickets.TicketExpired
    return platform


def _context(session: Session, platform: LtiPlatform, launch: Launch) -> LtiContext | None:
    same = {"platform_id": platform.id, "deployment": launch.deployment, "remote_id": launch.context}
    return session.scalar(select(LtiContext).filter_by(**same))
