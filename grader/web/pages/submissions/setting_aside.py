"""Setting aside a submission or a whole import, and restoring it."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, request, url_for
from werkzeug import Response

from grader.model.wording import counted
from grader.service.submissions import setting_aside
from grader.service.submissions.submission_page import ungraded_name
from grader.storage.tables.submissions import Submission
from grader.web import access, current

blueprint = Blueprint("aside", __name__, url_prefix=current.ASSIGNMENT_PATH)
blueprint.add_app_template_global(ungraded_name)


@blueprint.app_template_global()
def submissions_set_aside() -> Sequence[Submission]:
    return setting_aside.list_set_aside(*current.on_assignment())


@blueprint.post("/submissions/<int:submission>/set-aside")
@access.instructor
def set_aside(submission: int) -> Response:
    service, viewer, assignment = current.on_assignment()
    setting_aside.set_aside(service, assignment, submission, request.form["reason"], viewer.person_id)
    return redirect(url_for("submission.show", submission=submission), 303)


@blueprint.post("/submissions/<int:submission>/restore")
@access.instructor
def restore(submission: int) -> Response:
    setting_aside.restore(current.service(), current.assignment(), submission, current.person().id)
    flash("The submission counts again.")
    return redirect(url_for("submission.show", submission=submission), 303)


@blueprint.post("/imports/<int:number>/set-aside")
@access.instructor
def set_import_aside(number: int) -> Response:
    service, viewer, assignment = current.on_assignment()
    count = setting_aside.set_import_aside(service, assignment, number, request.form["reason"], viewer.person_id)
    flash(f"Set aside {counted(count, 'submission')}.")
    return redirect(url_for("hand_ins.index"), 303)


@blueprint.post("/imports/<int:number>/restore")
@access.instructor
def restore_import(number: int) -> Response:
    count = setting_aside.restore_import(current.service(), current.assignment(), number, current.person().id)
    flash(f"Restored {counted(count, 'submission')}.")
    return redirect(url_for("hand_ins.index"), 303)
