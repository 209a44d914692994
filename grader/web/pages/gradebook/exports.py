"""Gradebooks and feedback files to download."""

from flask import Blueprint, Response, render_template, request
from werkzeug import Response as AnyResponse

from grader.lms.gradebooks import FORMATS
from grader.service.gradebook import policies
from grader.service.gradebook.exports import export_grades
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
    course, name, only = current.course().slug, request.args.get("format", "csv"), request.args.get("only")
    data = export_grades(current.service(), course, name, only)
    stem = "-".join(filter(None, [course, only, "grades" if name in ("csv", "xlsx") else name]))
    return download(f"{stem}.{FORMATS[name].suffix}", data)


@blueprint.get(f"{current.ASSIGNMENT_PATH}/feedback.zip")
@access.staff
def feedback() -> Response:
    pieces = feedback_zip(current.service(), current.assignment())
    return Response(pieces, mimetype="application/zip", headers={"Content-Disposition": "attachment"})
