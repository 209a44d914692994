"""Publishing from a script. The site has no sandbox, so a worker compiles the assignment and publishes it."""

from datetime import datetime

from sqlalchemy import select

from grader import spec
from grader.service.assignments.folder_zip import folder_in
from grader.service.context import Service
from grader.service.courses.courses import check_slug
from grader.service.errors import NotFound
from grader.service.queue.handlers import enqueue_job
from grader.storage.files import store_files
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.jobs import Job


def send(service: Service, author: Enrolment, name: str, data: bytes, slug: str | None, due_at: datetime | None) -> Job:
    """Queue the publication of a zip. Mistakes in its YAML are raised at once."""
    folder, files = folder_in(name, data)
    slug = slug or folder
    check_slug(slug, "an assignment")
    spec.load(files, slug)
    with service.write() as session:
        arguments = {
            "course": author.course.slug,
            "slug": slug,
            "files": store_files(session, files),
            "due_at": due_at and due_at.isoformat(),
            "actor": author.person_id,
            "confirmed": service.confirmed,
        }
        return enqueue_job(
            session, service.now(), "publish", arguments, course_id=author.course_id, person_id=author.person_id
        )


def find(service: Service, course: Course, job_id: int) -> Job:
    with service.read() as session:
        job = session.scalar(select(Job).filter_by(id=job_id, kind="publish", course_id=course.id))
    if job is None:
        raise NotFound(f"This course has no publication {job_id}.")
    return job
