"""Marking by hand."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.model.wording import listed
from grader.service.marking import distribution, rubric_marks
from grader.web import access, current, navigation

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
def sheet(submission: int) -> str:
    found, files, other_marker = rubric_marks.open_form(*current.on_assignment(), submission)
    return render_template("marking/form.html", sheet=found, files=files, other_marker=other_marker)


@blueprint.post("/<int:submission>")
@access.staff
def save(submission: int) -> Response:
    form = request.form
    entries = {
        name: rubric_marks.MarkInput(
            form.getlist(f"points:{name}"),
            form[f"remark:{name}"],
            form[f"revision:{name}"],
            form.get(f"shown:{name}"),
            name in form.getlist("take_back"),
        )
        for name in form.getlist("problem")
    }
    saved = rubric_marks.save_marks(*current.on_assignment(), submission, entries)
    if saved.marked:
        flash(f"Submission {submission} is saved.")
    if saved.taken_back:
        flash(f"The mark of {listed(saved.taken_back)} is taken back.")
        return redirect(url_for(".sheet", submission=submission), 303)
    if not saved.marked:
        flash(f"You changed no mark in submission {submission}.", "warn")
    return redirect(url_for(".following", after=submission), 303)


@blueprint.app_template_global()
def names_hidden() -> bool:
    return distribution.names_hidden_in(current.service(), current.assignment())
