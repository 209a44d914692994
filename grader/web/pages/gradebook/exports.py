"""Gradebooks and feedback files to download."""

from flask import Blueprint, Response, render_template, request
from werkzeug import Response as AnyResponse

from grader.lms.gradebooks import FORMATS
from grader.service.gradebook import policies
from grader.service.gradebook.exports import export
from grader.service.gradebook.feedback_zip import feedback_zip
from grader.web import access, current, navigation
from grader.web.downloads import download

blueprint = Blueprint("exports", __name__)


@blueprint.get(f"{current.COURSE_PATH}/export")
@access.staff
@navigation.entry("course", "Export", 45)
def index() -> str:
    _, assignments = policies.course_rules(current.service(), current.course())
    return render_template("gradebook/exports/index.html", formats=FORMATS, assignments=assignments)


@blueprint.get(f"{current.COURSE_PATH}/export/gradebook")
@access.staff
def gradebook() -> AnyResponse:
    name, only, blanks = request.args.get("format", "csv"), request.args.get("only"), "blanks" in request.args
    hidden = {"yes": True, "no": False}.get(request.args.get("hidden", ""))
    return download(
        *export(current.service(), current.course().slug, name, only, hidden=hidden, blanks=blanks).as_one()
    )


@blueprint.get(f"{current.ASSIGNMENT_PATH}/feedback.zip")
@access.staff
def feedback() -> Response:
    pieces = feedback_zip(current.service(), current.assignment())
    return Response(pieces, mimetype="application/zip", headers={"Content-Disposition": "attachment"})
