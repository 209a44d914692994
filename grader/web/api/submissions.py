"""Handing in work, and reading its result."""

from datetime import datetime
from typing import Any, Literal

from flask import url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel, Field
from spectree.model_adapter.pydantic_adapter import BaseFile

from grader.model.report import Report
from grader.service.submissions import see_submission
from grader.service.uploads import submit
from grader.storage.tables.submissions import Submission
from grader.web import access, current
from grader.web.api.base import answers, blueprint, uploaded_files


class Upload(BaseModel):
    file: BaseFile = Field(description="A source file or a zip. Repeat the field for several files.")


class Receipt(BaseModel):
    id: int
    status: Literal["queued", "grading", "graded", "failed"] = Field(description="`failed` is the grader's fault.")
    arrived_at: datetime
    checksum: str = Field(description="A SHA-256 over the names and contents of the files.")


class Result(Receipt):
    place: int | None = Field(description="While it is queued: 1 if it is graded next.")
    report: Report | None = Field(description="A student's has no hidden problems until grades are released.")


@blueprint.post("/courses/<course>/assignments/<assignment>/submissions")
@access.member
@answers(Receipt, 202, errors=(409, 413), form=Upload, tags=["submissions"])
def create_submission(course: str, assignment: str) -> ResponseReturnValue:
    """Hand in work.

    The answer comes once the files are safely stored. The same files sent again within ten seconds are one submission.
    """
    submission = submit(current.service(), current.person().id, course, assignment, uploaded_files())
    return _receipt(submission), 202, {"Location": url_for(".read_submission", submission_id=submission.id)}


@blueprint.get("/submissions/<int:submission_id>")
@access.signed_in
@answers(Result, tags=["submissions"])
def read_submission(submission_id: int) -> ResponseReturnValue:
    """A submission's status, and its report once it is graded."""
    seen = see_submission(current.service(), current.person().id, submission_id)
    # Without its empty keys, as `grader check --json` prints it.
    report = seen.report and seen.report.model_dump(mode="json", exclude_none=True)
    return _receipt(seen.submission) | {"place": seen.place, "report": report}


def _receipt(submission: Submission) -> dict[str, Any]:
    return {
        "id": submission.id,
        "status": submission.status,
        "arrived_at": submission.arrived_at.isoformat(),
        "checksum": submission.checksum,
    }
