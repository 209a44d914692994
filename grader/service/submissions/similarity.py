"""Looking for similar submissions."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.model.files import Files
from grader.service import audit
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.errors import NotFound
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.service.submissions.similarity_job import SimilarPair, SimilarPairs
from grader.storage.database import insert
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.comparisons import Comparison
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import STANDS, Submission


def compare(service: Service, assignment: Assignment, actor_id: int) -> None:
    """Have a worker compare the attempts that count, unless one is already at it."""
    with service.write() as session:
        lock_course(session, assignment.course_id)
        if (job := _job(session, assignment)) and job.state in UNFINISHED:
            return
        now, course_id = service.now(), assignment.course_id
        job = enqueue_job(session, now, "compare", {"assignment": assignment.id}, course_id=course_id)
        row = insert(session, Comparison).values(assignment_id=assignment.id, job_id=job.id)
        session.execute(row.on_conflict_do_update(index_elements=["assignment_id"], set_={"job_id": job.id}))
        summary = f"Compared the submissions of {assignment.slug}"
        audit.record(session, now, audit.Actor(actor_id, course_id), "similarity.compare", summary)


def latest(service: Service, assignment: Assignment) -> tuple[Job | None, SimilarPairs | None]:
    """Without the submissions that have been set aside since."""
    with service.read() as session:
        job = _job(session, assignment)
        aside = set(session.scalars(select(Submission.id).filter_by(assignment_id=assignment.id).where(~STANDS)))
    return job, _without(SimilarPairs.model_validate(job.result), aside) if job and job.result else None


def _without(found: SimilarPairs, submissions: set[int]) -> SimilarPairs:
    pairs = [each for each in found.pairs if not {each.left.submission, each.right.submission} & submissions]
    identical = [
        each.model_copy(update={"sides": sides})
        for each in found.identical
        if len(sides := tuple(side for side in each.sides if side.submission not in submissions)) > 1
    ]
    return found.model_copy(update={"pairs": tuple(pairs), "identical": tuple(identical)})


def side_by_side(service: Service, assignment: Assignment, left: int, right: int) -> tuple[SimilarPair, Files, Files]:
    _, leads = latest(service, assignment)
    for lead in leads.pairs if leads else ():
        if (lead.left.submission, lead.right.submission) == (left, right):
            with service.read() as session:
                first, second = (load_files(session, session.get_one(Submission, key).files) for key in (left, right))
            return lead, first, second
    raise NotFound("The latest comparison does not list this pair.")


def _job(session: Session, assignment: Assignment) -> Job | None:
    comparison = session.get(Comparison, assignment.id)
    return comparison.job if comparison else None
