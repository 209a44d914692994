"""Handing in work, and reading its result."""

from base64 import b64encode
from typing import Annotated, Literal

from flask import url_for
from pydantic import BaseModel, Field, PlainSerializer

from grader.model.report import Report
from grader.service.submissions.results import list_results, read_result, submitted_files
from grader.service.submissions.uploads import take_upload
from grader.storage.tables.submissions import Submission
from grader.web import access, concurrency, current
from grader.web.api.base import Accepted, FileForm, Time, UploadedFile, answers, blueprint, uploaded_files
from grader.web.api.paging import Page, Paging, page

Status = Literal["queued", "grading", "graded", "failed"]
BriefReport = Annotated[Report, PlainSerializer(lambda report: report.model_dump(mode="json", exclude_none=True))]
"""Without its empty keys, as `grader check --json` prints it."""


class Upload(FileForm):
    file: UploadedFile = Field(
        description="A source file, a notebook, a zip or a tar.gz. Repeat the field for several files."
    )


class Consent(BaseModel):
    warned: bool = Field(True, description="If false, an upload that would cost grace days or points is refused.")


class Patience(BaseModel):
    wait: float = Field(0, ge=0, le=30, description="Seconds to wait for a result. A busy site answers at once.")


class Receipt(BaseModel):
    id: int
    status: Status = Field(description="`failed` is the grader's fault.")
    arrived_at: Time = Field(description="Unless it `is_timed`, only when it was imported.")
    is_timed: bool
    checksum: str = Field(description="A SHA-256 over the names and contents of the files.")
    origins: dict[str, str] | None = Field(description="The path under which each file was handed in.")
    set_aside_reason: str | None = Field(description="Null while it counts.")


class Result(Receipt):
    place: int | None = Field(description="While it is queued: 1 if it is graded next.")
    report: BriefReport | None = Field(description="A student's has no hidden problems until grades are released.")
    locating: bool = Field(description="Its findings may yet get a `location`. That never changes a score.")


class Listed(Receipt):
    login: str = Field(description="Of the person who uploaded it.")
    score: float | None = Field(description="Before lateness, marks and overrides.")
    max_score: float | None


class Submissions(Page):
    items: list[Listed]


class SubmittedFile(BaseModel):
    name: str
    base64: str


class SubmittedFiles(BaseModel):
    files: list[SubmittedFile]


class Choice(Paging):
    after: int = Field(0, ge=0, le=current.LARGEST_ID, description="Only those with a higher id.")
    login: str | None = Field(None, description="Only those that count for this person.")
    status: Status | None = None
    set_aside: bool = Field(False, description="Those that are set aside, in place of the others.")


@blueprint.post("/courses/<course>/assignments/<assignment>/submissions")
@access.member
@answers(Receipt, 202, errors=(409, 413), form=Upload, tags=["submissions"])
def create_submission(course: str, assignment: str, query: Consent) -> Accepted[Receipt]:
    """Hand in work.

    The answer comes once the files are safely stored. The same files sent again within ten seconds are one submission.
    """
    submission = take_upload(
        *current.on_assignment(), uploaded_files(), warned=query.warned, arrived_at=concurrency.arrived_at()
    )
    return _receipt(submission), 202, {"Location": url_for(".read_submission", submission_id=submission.id)}


@blueprint.get("/submissions/<int:submission_id>")
@access.signed_in
@answers(Result, tags=["submissions"])
def read_submission(submission_id: int, query: Patience) -> Result:
    """A submission's status, and its report once it is graded."""
    seen = read_result(current.service(), current.person().id, submission_id, query.wait)
    return Result(**dict(_receipt(seen.submission)), place=seen.place, report=seen.report, locating=bool(seen.locating))


@blueprint.get("/courses/<course>/assignments/<assignment>/submissions")
@access.member
@answers(Submissions, tags=["submissions"])
def list_submissions(course: str, assignment: str, query: Choice) -> Submissions:
    """An assignment's submissions, oldest first. Students get their own and their partner's."""
    found = list_results(
        current.service(),
        current.viewer(),
        current.assignment(),
        login=query.login,
        status=query.status,
        after=query.after,
        limit=query.limit + 1,
        set_aside=query.set_aside,
    )
    items = [
        Listed(**dict(_receipt(submission)), login=submission.person.login, score=score, max_score=max_score)
        for submission, score, max_score in found
    ]
    return page(Submissions, items, "id", query.limit)


@blueprint.get("/submissions/<int:submission_id>/files")
@access.signed_in
@answers(SubmittedFiles, tags=["submissions"])
def read_files(submission_id: int) -> SubmittedFiles:
    """A submission's files, byte for byte."""
    files = submitted_files(current.service(), current.person().id, submission_id)
    return SubmittedFiles(
        files=[SubmittedFile(name=name, base64=b64encode(data).decode()) for name, data in files.items()]
    )


def _receipt(submission: Submission) -> Receipt:
    return Receipt.model_validate(submission, from_attributes=True)
