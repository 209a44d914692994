"""Drafting an assignment from a solution file."""

from base64 import b64encode
from typing import Literal

from flask import request, url_for
from pydantic import BaseModel, ConfigDict, Field

from grader.model.errors import Mistake
from grader.service.assignments import drafts, solution_drafts
from grader.service.assignments.drafting_job import Question
from grader.service.assignments.mutants_job import Mutants
from grader.service.assignments.verify_job import DraftVerification
from grader.service.queue.jobs import UNFINISHED
from grader.web import access, current
from grader.web.api.base import Accepted, FileForm, UploadedFile, answers, blueprint, uploaded_files
from grader.web.api.submissions import SubmittedFile, SubmittedFiles

PATH = "/courses/<course>/drafts"


class NewDraft(FileForm):
    file: UploadedFile = Field(
        description="A solution, and the files that it loads; or an assignment's folder as a zip."
    )
    id: str | None = Field(None, description="By default, the name of the solution or the folder.")
    title: str | None = Field(None, description="For a solution. By default, the id in words.")


class Answers(BaseModel):
    model_config = ConfigDict(extra="forbid")

    answers: dict[str, str] = Field(
        description="By a question's id. The others stay. An empty one takes the suggestion."
    )
    replace_edits: bool = Field(False, description="Agree to lose what was changed by hand in the drafted files.")


class Draft(BaseModel):
    id: str
    status: Literal["drafting", "verifying", "ready", "failed"] = Field(description="`failed` is the grader's fault.")
    questions: list[Question]
    refusal: str | None = Field(description="Why the solution, with these answers, could not be drafted.")
    open_questions: list[Mistake] = Field(description="The `TODO:` comments in assignment.yaml.")
    verification: DraftVerification | None = Field(description="With the sample queries, as `outlines`.")
    mutants: Mutants | None = Field(description="They are graded last, and only if verification agrees.")


@blueprint.post(PATH)
@access.instructor
@answers(Draft, 202, errors=(409, 413), form=NewDraft, tags=["drafts"])
def create_draft(course: str) -> Accepted[Draft]:
    """Draft an assignment from a solution file, with each question's suggestion as its answer. For instructors."""
    slug, title = request.form.get("id", ""), request.form.get("title", "")
    return _accepted(solution_drafts.start(current.service(), current.viewer(), uploaded_files(), slug, title))


@blueprint.get(f"{PATH}/<slug>")
@access.instructor
@answers(Draft, tags=["drafts"])
def read_draft(course: str, slug: str) -> Draft:
    """A draft's questions, verification, sample queries and mutants. For instructors."""
    return _draft(slug)


@blueprint.post(f"{PATH}/<slug>/answers")
@access.instructor
@answers(Draft, 202, errors=(409,), tags=["drafts"])
def answer_questions(course: str, slug: str, json: Answers) -> Accepted[Draft]:
    """Answer a draft's questions, and draft its files again. For instructors."""
    solution_drafts.answer(current.service(), current.viewer(), slug, json.answers, replace_edits=json.replace_edits)
    return _accepted(slug)


@blueprint.get(f"{PATH}/<slug>/files")
@access.instructor
@answers(SubmittedFiles, tags=["drafts"])
def read_draft_files(course: str, slug: str) -> SubmittedFiles:
    """A draft's folder, ready to be sent as a publication. For instructors."""
    files = drafts.open_draft(current.service(), current.course(), slug).files
    return SubmittedFiles(
        files=[SubmittedFile(name=name, base64=b64encode(data).decode()) for name, data in files.items()]
    )


def _accepted(slug: str) -> Accepted[Draft]:
    return _draft(slug), 202, {"Location": url_for(".read_draft", slug=slug)}


def _draft(slug: str) -> Draft:
    opened = drafts.open_draft(current.service(), current.course(), slug)
    questions, status = solution_drafts.questions_of(opened.draft), "ready"
    if questions and questions.is_waiting:
        status = "drafting"
    elif opened.draft.verification.state in UNFINISHED:
        status = "verifying"
    elif opened.verdict is None or (questions and questions.job.state == "failed"):
        status = "failed"
    return Draft(
        id=slug,
        status=status,
        questions=list(questions.drafted.questions) if questions else [],
        refusal=questions.drafted.refusal if questions else None,
        open_questions=opened.open_questions,
        verification=opened.verdict,
        mutants=opened.mutants,
    )
