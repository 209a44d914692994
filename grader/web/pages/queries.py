"""Trying a query or a call on a submission, and reading the answer to any query."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.model.query import Query
from grader.model.report import InputText
from grader.service.queries import findings, queries
from grader.service.submissions.submission_page import read_submission
from grader.web import access, current

blueprint = Blueprint("queries", __name__, url_prefix=current.ASSIGNMENT_PATH)
blueprint.add_app_template_global(findings.runnable_findings)
blueprint.add_app_template_global(queries.database_choices)


@blueprint.post("/submissions/<int:submission>/queries")
@access.member
def ask(submission: int) -> Response:
    sent = queries.ask_submission(*current.on_assignment(), submission, query_in_form(submission))
    return redirect(url_for(".answer", job=sent.job.id), 303)


@blueprint.get("/queries/<int:job>")
@access.member
def answer(job: int) -> ResponseReturnValue:
    sent = queries.find_query(*current.on_assignment(), job)
    if sent.asked.submission is None:
        return redirect(url_for("editor.show", query=job))
    reading = read_submission(*current.on_assignment(), sent.asked.submission, current.student_id())
    return render_template("queries/answer.html", sent=sent, reading=reading)


@blueprint.get("/queries/<int:job>/settled")
@access.member
def settled(job: int) -> ResponseReturnValue:
    return "", 204 if queries.find_query(*current.on_assignment(), job).is_waiting else 200


def query_in_form(submission: int) -> Query:
    """The one that was typed, or that of the submission's finding whose button was pressed."""
    form = request.form
    if "finding" in form:
        return findings.query_of_finding(*current.on_assignment(), submission, form["finding"])
    files = zip(form.getlist("input_name"), form.getlist("input_text"), strict=False)
    inputs = [InputText(file=name.strip(), text=text) for name, text in files if name.strip()]
    inputs += [InputText(text=form["stdin"])] if form.get("stdin") else []
    return Query(text=form["query"], database=form.get("database"), inputs=tuple(inputs))
