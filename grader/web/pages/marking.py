"""Marking by hand."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.model.errors import BadInput
from grader.service.marking import distribution, rubric_marks
from grader.web import access, current, navigation
from grader.web.errors import status_of

blueprint = Blueprint("marking", __name__, url_prefix=f"{current.ASSIGNMENT_PATH}/marking")


@blueprint.get("")
@access.staff
@navigation.entry("assignment", "Marking", 30)
def pile() -> str:
    marker_id = request.args.get("ta", type=current.whole_number)
    found = distribution.marking_queue(current.service(), current.assignment(), marker_id, current.page_number())
    return render_template("marking/queue.html", pile=found, marker_id=marker_id)


@blueprint.post("/shares")
@access.instructor
def share_out() -> Response:
    distribution.share_out(*current.on_assignment(), request.form.getlist("marker", type=current.whole_number))
    flash("The work is shared out.")
    return redirect(url_for(".pile"), 303)


@blueprint.post("/names")
@access.instructor
def hide_names() -> Response:
    distribution.hide_names(*current.on_assignment(), request.form["names"] == "hidden")
    return redirect(url_for(".pile"), 303)


@blueprint.get("/next")
@access.staff
def following() -> Response:
    after = request.args.get("after", 0, type=current.whole_number)
    if submission := distribution.next_to_mark(*current.on_assignment(), after):
        return redirect(url_for(".sheet", submission=submission))
    flash("Nothing else waits for you.")
    return redirect(url_for(".pile"))


@blueprint.get("/<int:submission>")
@access.staff
def sheet(submission: int, refusal: str | None = None) -> str:
    found, files = rubric_marks.open_form(*current.on_assignment(), submission)
    return render_template("marking/form.html", sheet=found, files=files, refusal=refusal)


@blueprint.post("/<int:submission>")
@access.staff
def save(submission: int) -> ResponseReturnValue:
    form = request.form
    entries = {
        name: rubric_marks.MarkInput(form.getlist(f"points:{name}"), form[f"remark:{name}"], form[f"revision:{name}"])
        for name in form.getlist("problem")
    }
    try:
        rubric_marks.save_marks(*current.on_assignment(), submission, entries)
    except BadInput as refusal:
        return sheet(submission, str(refusal)), status_of(refusal)
    flash(f"Submission {submission} is saved.")
    return redirect(url_for(".following", after=submission), 303)
