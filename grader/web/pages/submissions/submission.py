"""One submission: its receipt, its report and its files."""

from typing import Any

from flask import Blueprint, has_request_context, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.model.wording import counted
from grader.render.html.changes import changes as changed_lines
from grader.service.submissions import submission_page
from grader.service.submissions.comments import may_withdraw
from grader.service.submissions.results import PENDING, read_result
from grader.service.submissions.submission_page import adjacent_submission
from grader.web import access, current
from grader.web.downloads import download

blueprint = Blueprint("submission", __name__)
blueprint.add_app_template_global(may_withdraw)

PATH = f"{current.ASSIGNMENT_PATH}/submissions/<int:submission>"
_ABOUT_ONE_STUDENT = {
    *("submission.show", "submission.changes", "queries.ask", "queries.answer"),
    *("feedback.comment", "feedback.withdraw", "feedback.answer"),
}


@blueprint.app_url_defaults
def _keep_student(endpoint: str, values: dict[str, Any]) -> None:
    """`?student=` says which partner a pair's page is about, and stays in the addresses that lead back to it."""
    if endpoint in _ABOUT_ONE_STUDENT and has_request_context():
        values.setdefault("student", current.student_id())


@blueprint.app_template_global()
def waiting_words(place: int | None) -> str:
    ahead = (place or 1) - 1
    outlook = f"starts after {counted(ahead, 'other')} in the queue" if ahead else "takes a moment"
    return f"Your files are stored. Grading {outlook}."


@blueprint.get("/submissions/<int:submission>")
@access.signed_in
def find(submission: int) -> Response:
    """The short address, for whoever knows only the number."""
    seen = read_result(current.service(), current.person().id, submission)
    course, assignment = seen.viewer.course.slug, seen.submission.assignment.slug
    return redirect(url_for(".show", submission=submission, course=course, assignment=assignment))


@blueprint.get(PATH)
@access.member
def show(submission: int) -> str:
    return render_template(
        "submissions/submission/show.html",
        reading=submission_page.read_submission(*current.on_assignment(), submission, current.student_id()),
    )


@blueprint.get(f"{PATH}/settled")
@access.member
def settled(submission: int) -> ResponseReturnValue:
    """Waits a moment, so that a page can show the result as soon as it is stored."""
    seen = read_result(current.service(), current.person().id, submission, wait=2)
    return ("", 204, {"Waiting": waiting_words(seen.place)}) if seen.submission.status in PENDING else ""


@blueprint.get(f"{PATH}/located")
@access.member
def located(submission: int) -> ResponseReturnValue:
    """Tells a page when to stop waiting for the faulty lines."""
    return "", 204 if read_result(current.service(), current.person().id, submission).locating == "soon" else 200


@blueprint.get(f"{PATH}/files/<path:name>")
@access.member
def file(submission: int, name: str) -> Response:
    return download(name, submission_page.submitted_file(*current.on_assignment(), submission, name))


@blueprint.get(f"{PATH}/changes")
@access.member
def changes(submission: int) -> str:
    before, after = submission_page.before_and_after(*current.on_assignment(), submission, current.student_id())
    return render_template(
        "submissions/submission/changes.html", submission=submission, changes=changed_lines(before, after)
    )


@blueprint.get(f"{PATH}/<any(next, previous):way>")
@access.staff
def step(submission: int, way: str) -> Response:
    other = adjacent_submission(*current.on_assignment(), submission, 1 if way == "next" else -1)
    return redirect(url_for(".show", submission=other))
