"""A TA's own query, run on a worker against a submission and against the solution."""

from grader.model.errors import BadInput
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.forms import typed_text
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import find_job
from grader.service.submissions.visibility import find_submission
from grader.spec import Assignment as Loaded
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.jobs import Job


def send_query(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, query: str, database: str
) -> Job:
    query = typed_text(query, "a query").removeprefix("?-").strip()
    with service.write() as session:
        find_submission(session, viewer, assignment, submission_id)
        loaded = load_version(session, assignment.version)
        if loaded.language != "prolog":
            raise BadInput("Queries are for Prolog assignments.")
        if database and database not in databases_of(loaded):
            raise BadInput(f"{assignment.slug} has no database {database}.")
        arguments = {
            "submission": submission_id,
            "version": assignment.version_id,
            "query": query,
            "database": database,
        }
        return enqueue_job(
            session, service.now(), "ask", arguments, course_id=viewer.course_id, person_id=viewer.person_id
        )


def find_query(service: Service, viewer: Enrolment, submission_id: int, job_id: int) -> Job:
    job = find_job(service, job_id, viewer.person_id)
    if job.kind != "ask" or (job.arguments or {}).get("submission") != submission_id:
        raise NotFound("You have asked no such query.")
    return job


def databases_of(assignment: Loaded) -> list[str]:
    own = (name for problem in assignment.problems.values() for name in getattr(problem, "databases", None) or ())
    return list(dict.fromkeys([*assignment.material.databases, *own]))
