"""Queueing a query on a submission or on text that was not handed in, and reading its answer.

Staff who ask a submission get the solution's answer beside it. Any other query sees only what students can read.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader import spec
from grader.intake.entries import inner_path
from grader.model.errors import BadInput
from grader.model.query import Query
from grader.model.report import InputText
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.forms import typed_file, typed_text
from grader.service.queries.limits import make_room
from grader.service.queries.query_job import Answer, Asked
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.service.submissions.visibility import find_submission
from grader.storage.tables.assignments import Assignment, AssignmentVersion
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.jobs import Job

MOST_CHARACTERS = 300_000
"""Of the program's texts and the query's inputs together."""
MOST_FILES = 50
LONGEST_NAME = 200


@dataclass(frozen=True)
class SentQuery:
    job: Job

    @property
    def asked(self) -> Asked:
        return Asked.model_validate(self.job.arguments)

    @property
    def query(self) -> Query:
        return self.asked.typed

    @property
    def is_waiting(self) -> bool:
        return self.job.state in UNFINISHED

    @property
    def answer(self) -> Answer | None:
        """None while it waits, and if it failed or a newer query took its place."""
        result = self.job.result
        return Answer.model_validate(result) if result and "refused" not in result else None


def database_choices(assignment: spec.Assignment, with_hidden: bool) -> list[str]:
    """The usual one first. An empty name stands for none: a file of facts would replace the student's own."""
    files = assignment.databases(with_hidden=with_hidden)
    return ["", *files] if assignment.material.own_facts or not files else files


def ask_submission(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, query: Query
) -> SentQuery:
    with service.write() as session:
        find_submission(session, viewer, assignment, submission_id)
        return _send(session, service.now(), viewer, assignment, query, submission_id, {})


def ask_texts(
    service: Service, viewer: Enrolment, assignment: Assignment, texts: Mapping[str, str], query: Query
) -> SentQuery:
    """`texts` are the program's files, by name."""
    if not texts.keys() & set(assignment.version.submit):
        raise BadInput(f"The program is missing. This assignment expects {', '.join(assignment.version.submit)}.")
    with service.write() as session:
        return _send(session, service.now(), viewer, assignment, query, None, texts)


def find_query(service: Service, viewer: Enrolment, assignment: Assignment, job_id: int) -> SentQuery:
    with service.read() as session:
        if job := session.scalar(select(Job).filter_by(id=job_id, kind="ask", person_id=viewer.person_id)):
            asked = Asked.model_validate(job.arguments)
            version = session.get_one(AssignmentVersion, asked.version)
            if version.assignment_id == assignment.id and (asked.as_student or viewer.is_staff):
                return SentQuery(job)
    raise NotFound("You have asked no such query, or it is too old to be kept.")


def _send(
    session: Session,
    now: datetime,
    viewer: Enrolment,
    assignment: Assignment,
    query: Query,
    submission_id: int | None,
    texts: Mapping[str, str],
) -> SentQuery:
    as_student = submission_id is None or not viewer.is_staff
    databases = database_choices(load_version(session, assignment.version), with_hidden=not as_student)
    if query.database and query.database not in databases:
        raise BadInput(f"{assignment.slug} has no file of facts `{query.database}` that you may use.")
    files = [*texts.items(), *((each.file, each.text) for each in query.inputs)]
    if len(files) > MOST_FILES or sum(len(text) for _, text in files) > MOST_CHARACTERS:
        raise BadInput(f"A query takes up to {MOST_FILES} files, with {MOST_CHARACTERS:,} characters in all.")
    _check_names([name for name, _ in files if name])
    asked = Asked(
        version=assignment.version_id,
        query=typed_text(query.text, "a query").removeprefix("?-").removeprefix(">>>").strip(),
        database=databases[0] if query.database is None else query.database,
        inputs=tuple(InputText(file=each.file or None, text=typed_file(each.text)) for each in query.inputs),
        submission=submission_id,
        texts={name: typed_file(text) for name, text in texts.items() if name},
        as_student=as_student,
    )
    make_room(session, now, viewer.person_id)
    arguments = asked.model_dump(mode="json")
    return SentQuery(
        enqueue_job(session, now, "ask", arguments, course_id=viewer.course_id, person_id=viewer.person_id)
    )


def _check_names(names: list[str]) -> None:
    """The sandbox must be able to write them all into one folder."""
    for name in names:
        is_plain = name.isprintable() and len(name.encode()) <= LONGEST_NAME and inner_path(name) == name != "."
        if not is_plain or any(other.startswith(f"{name}/") for other in names):
            raise BadInput(f"`{name[:LONGEST_NAME]}` cannot be the name of a file here. Write one such as `data.txt`.")
