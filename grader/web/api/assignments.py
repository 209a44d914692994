"""Reading and publishing assignments."""

from typing import Literal

from flask import request, url_for
from pydantic import BaseModel, Field

from grader.course.times import parse_time
from grader.model.errors import BadInput
from grader.service.assignments import publish_request
from grader.service.courses.access import visible_assignments
from grader.service.gradebook.extensions import own_due
from grader.service.submissions.admission import check_admission
from grader.service.submissions.uploads import wanted_by
from grader.storage.tables import assignments
from grader.storage.tables.jobs import Job
from grader.web import access, current
from grader.web.api.base import (
    HOW_TO_CONFIRM,
    Accepted,
    FileForm,
    Time,
    UploadedFile,
    answers,
    blueprint,
    uploaded_file,
)
from grader.web.api.paging import ByName, Page, page


class Assignment(BaseModel):
    id: str
    title: str
    version: int
    language: Literal["prolog", "python"]
    submit: list[str] = Field(description="The names of the files to hand in.")
    max_points: float
    due_at: Time | None = Field(description="Without any section's deadline or anyone's extension.")


class Assignments(Page):
    items: list[Assignment]


class AssignmentForYou(Assignment):
    your_due_at: Time | None = Field(description="With your section's deadline and your extension.")
    refusal: str | None = Field(description="Why an upload of yours would be refused now.")
    warnings: list[str] = Field(description="What an upload of yours would cost now.")
    attempts_left: int | None
    supplied: dict[str, list[str]] = Field(
        description="Hashes of each starter and given file, by which `grader submit` tells them from your own."
    )


class Folder(FileForm):
    file: UploadedFile = Field(description="The assignment's folder, as a zip.")
    id: str | None = Field(None, description="By default, the folder's name.")
    due: str | None = Field(None, description="As in `2026-10-31 20:00`, in the course's zone. By default it stays.")


class Publication(BaseModel):
    id: int
    assignment: str
    status: Literal["queued", "running", "published", "refused", "failed"] = Field(
        description="`refused` is the assignment's fault, and `failed` the grader's."
    )
    version: int | None = Field(description="Once it is published.")
    message: str | None = Field(description="Why it was refused, or failed.")
    confirmation: str | None = Field(description=f"If it would lower grades. {HOW_TO_CONFIRM}")


@blueprint.get("/courses/<course>/assignments")
@access.member
@answers(Assignments, tags=["assignments"])
def list_assignments(course: str, query: ByName) -> Assignments:
    """The course's assignments, by id. Students get those that have opened."""
    found = query.of(visible_assignments(current.service(), current.viewer()), lambda each: each.slug)
    return page(Assignments, [_assignment(each) for each in found], "id", query.limit)


@blueprint.get("/courses/<course>/assignments/<assignment>")
@access.member
@answers(AssignmentForYou, tags=["assignments"])
def read_assignment(course: str, assignment: str) -> AssignmentForYou:
    """An assignment, and what the course's policy would say to an upload of yours."""
    admission = check_admission(current.service(), current.viewer(), current.assignment())
    return AssignmentForYou(
        **dict(_assignment(current.assignment())),
        your_due_at=own_due(*current.on_assignment()),
        refusal=admission.refusal,
        warnings=list(admission.warnings),
        attempts_left=admission.attempts_left,
        supplied=wanted_by(current.service(), current.assignment()).supplied,
    )


@blueprint.post("/courses/<course>/publications")
@access.instructor
@answers(Publication, 202, errors=(413,), form=Folder, tags=["assignments"])
def create_publication(course: str) -> Accepted[Publication]:
    """Publish an assignment, or its next version. For instructors.

    A worker runs the solution first. Follow `Location` until the status is neither `queued` nor `running`.
    """
    if unknown := request.form.keys() - Folder.model_fields.keys():
        raise BadInput(f"There is no field `{min(unknown)}`. Beside `file`, there are `id` and `due`.")
    due = request.form.get("due")
    due_at = parse_time(due, current.course().timezone) if due else None
    job = publish_request.send(current.service(), current.viewer(), *uploaded_file(), request.form.get("id"), due_at)
    return _publication(job), 202, {"Location": url_for(".read_publication", publication_id=job.id)}


@blueprint.get("/courses/<course>/publications/<int:publication_id>")
@access.instructor
@answers(Publication, tags=["assignments"])
def read_publication(course: str, publication_id: int) -> Publication:
    """What became of a request to publish. For instructors."""
    return _publication(publish_request.find(current.service(), current.course(), publication_id))


def _assignment(assignment: assignments.Assignment) -> Assignment:
    version = assignment.version
    return Assignment(
        id=assignment.slug,
        title=version.title,
        version=version.number,
        language=version.language,
        submit=version.submit,
        max_points=version.max_score,
        due_at=assignment.due_at,
    )


def _publication(job: Job) -> Publication:
    result, status = job.result or {}, job.state
    if status == "done":
        status = "refused" if "refused" in result else "published"
    return Publication(
        id=job.id,
        assignment=(job.arguments or {})["slug"],
        status=status,
        version=result.get("version"),
        message=job.error if job.state == "failed" else result.get("refused"),
        confirmation=result.get("confirmation"),
    )
