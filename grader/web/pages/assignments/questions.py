"""The questions of a draft that began as a solution file."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.service.assignments import drafts, solution_drafts
from grader.web import access, current

blueprint = Blueprint("questions", __name__, url_prefix=f"{current.COURSE_PATH}/drafts/<slug>/questions")

ANSWER = "answer:"
"""Before a question's id, it names the field with its answer."""


@blueprint.get("")
@access.instructor
def show(slug: str) -> ResponseReturnValue:
    opened = drafts.open_draft(current.service(), current.course(), slug)
    if (questions := solution_drafts.questions_of(opened.draft)) is None:
        return redirect(url_for("drafts.show", slug=slug))
    return render_template("assignments/questions/show.html", opened=opened, slug=slug, questions=questions)


@blueprint.post("")
@access.instructor
def answer(slug: str) -> Response:
    answers = {name.removeprefix(ANSWER): text for name, text in request.form.items() if name.startswith(ANSWER)}
    solution_drafts.answer(current.service(), current.viewer(), slug, answers, replace_edits="replace" in request.form)
    return redirect(url_for(".show", slug=slug), 303)
