"""Trying a query or a call, without handing anything in."""

from typing import Literal

from flask import url_for
from pydantic import BaseModel, ConfigDict, Field

from grader.model.errors import BadInput
from grader.model.query import Query
from grader.model.report import InputText, Note
from grader.service.queries import findings, queries
from grader.web import access, current
from grader.web.api.base import Accepted, answers, blueprint

PATH = "/courses/<course>/assignments/<assignment>/queries"


class NewQuery(BaseModel):
    model_config = ConfigDict(extra="forbid")

    query: str | None = Field(None, description="A Prolog query; or Python code, or commands that each follow `$ `.")
    finding: str | None = Field(
        None, description="In place of `query`: `sibling:1` is the first finding of that problem in `submission`."
    )
    files: dict[str, str] | None = Field(None, description="The program: texts by their file's name.")
    submission: int | None = Field(
        None, ge=1, le=current.LARGEST_ID, description="The program, if there are no `files`."
    )
    database: str | None = Field(
        None,
        description="The file of facts; empty for none. By default the first, or none under `own_facts`.",
    )
    inputs: list[InputText] = Field([], description="Files to read. The one without a `file` is the standard input.")


class QueryAnswer(BaseModel):
    id: int
    status: Literal["queued", "running", "done", "cancelled", "failed"] = Field(
        description="`cancelled`: a newer query of yours took its place. `failed` is the grader's fault."
    )
    query: str
    answer: str | None = Field(description="As the toplevel would show it.")
    solution: str | None = Field(description="The solution's answer, for staff who ask a submission.")
    notes: list[Note] = Field(description="On loading the program.")


@blueprint.post(PATH)
@access.member
@answers(QueryAnswer, 202, errors=(429,), tags=["queries"])
def create_query(course: str, assignment: str, json: NewQuery) -> Accepted[QueryAnswer]:
    """Run a query or a call on a program, in the sandbox. It uses no attempt.

    Follow `Location` until the status is neither `queued` nor `running`.
    """
    place = current.on_assignment()
    if json.query is not None and json.finding is None:
        query = Query(text=json.query, database=json.database, inputs=tuple(json.inputs))
    elif json.query is None and json.finding and json.submission:
        query = findings.query_of_finding(*place, json.submission, json.finding)
    else:
        raise BadInput("Send either `query`, or `finding` with its `submission`.")
    if json.files is None and json.submission:
        sent = queries.ask_submission(*place, json.submission, query)
    else:
        sent = queries.ask_texts(*place, json.files or {}, query)
    return _answer(sent), 202, {"Location": url_for(".read_query", job_id=sent.job.id)}


@blueprint.get(f"{PATH}/<int:job_id>")
@access.member
@answers(QueryAnswer, tags=["queries"])
def read_query(course: str, assignment: str, job_id: int) -> QueryAnswer:
    """The answer to a query of yours. It is kept for at least an hour."""
    return _answer(queries.find_query(*current.on_assignment(), job_id))


def _answer(sent: queries.SentQuery) -> QueryAnswer:
    answer = sent.answer
    return QueryAnswer(
        id=sent.job.id,
        status=sent.job.state,
        query=sent.asked.query,
        answer=answer.submission if answer else None,
        solution=answer.solution if answer else None,
        notes=list(answer.notes) if answer else [],
    )
