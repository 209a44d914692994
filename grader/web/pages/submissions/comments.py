"""Comments, and requests for a regrade."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.model.errors import BadInput
from grader.service.regrades.requests import answer_request, ask_for_regrade, list_requests, open_request
from grader.service.submissions import comments
from grader.storage.tables.feedback import RegradeRequest
from grader.web import access, current, navigation

blueprint = Blueprint("feedback", __name__)


@blueprint.app_template_global()
def own_open_request() -> RegradeRequest | None:
    return open_request(*current.on_assignment())


@blueprint.post(f"{current.ASSIGNMENT_PATH}/submissions/<int:submission>/comments")
@access.staff
def comment(submission: int) -> Response:
    form = request.form
    line = form.get("line", type=current.whole_number)
    if form.get("line") and not line:
        raise BadInput("Give the line as a number, or leave it empty.")
    place = (form["file"], line) if line else None
    comments.comment_on_submission(*current.on_assignment(), submission, form["text"], place)
    flash("Your comment is added, and the student can read it.")
    return redirect(url_for("submission.show", submission=submission), 303)


@blueprint.post(f"{current.ASSIGNMENT_PATH}/comments/<int:comment>/withdrawal")
@access.staff
def withdraw(comment: int) -> Response:
    withdrawn = comments.withdraw_comment(*current.on_assignment(), comment)
    flash("The comment is withdrawn.")
    if withdrawn.behaviour_id:
        return redirect(url_for("dashboard.mistake", mistake=withdrawn.behaviour_id), 303)
    return redirect(url_for("submission.show", submission=withdrawn.submission_id), 303)


@blueprint.post(f"{current.ASSIGNMENT_PATH}/submissions/<int:submission>/requests")
@access.student
def ask(submission: int) -> Response:
    ask_for_regrade(*current.on_assignment(), submission, request.form["text"])
    flash("Your request is sent. The answer will appear on this page.")
    return redirect(url_for("submission.show", submission=submission), 303)


@blueprint.post(f"{current.ASSIGNMENT_PATH}/requests/<int:number>/answer")
@access.staff
def answer(number: int) -> Response:
    answered = answer_request(*current.on_assignment(), number, request.form["answer"])
    flash("The student has your answer.")
    return redirect(url_for("submission.show", submission=answered.submission_id), 303)


@blueprint.get(f"{current.COURSE_PATH}/requests")
@access.staff
@navigation.entry("course", "Requests", 40)
def requests() -> str:
    rows, page = list_requests(current.service(), current.course().id, current.page_number())
    return render_template("submissions/comments/requests.html", rows=rows, page=page)
