"""An assignment's statement, its files, and handing it in."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.assignments.folder_zip import zipped
from grader.service.submissions import student_pages, uploads
from grader.web import access, concurrency, current, navigation
from grader.web.downloads import download

blueprint = Blueprint("assignment", __name__, url_prefix=current.ASSIGNMENT_PATH)


@blueprint.get("/")
@access.member
@navigation.entry("assignment", "Statement", 5)
def statement() -> str:
    handout = student_pages.handout(current.service(), current.viewer(), current.assignment())
    return render_template("assignments/statement/statement.html", handout=handout)


@blueprint.post("/")
@access.member
def upload() -> Response:
    files = [(each.filename, each.read()) for each in request.files.getlist("file") if each.filename]
    submission = uploads.take_form_upload(
        *current.on_assignment(), files, request.form.get("accepted", ""), concurrency.arrived_at()
    )
    return redirect(url_for("submission.show", submission=submission.id), 303)


@blueprint.get("/files/<path:name>")
@access.member
def file(name: str) -> Response:
    files = student_pages.public_files(current.service(), current.assignment())
    return download(name, files[name]) if name in files else abort(404)


@blueprint.get("/files.zip")
@access.member
def archive() -> Response:
    slug, files = current.assignment().slug, student_pages.public_files(current.service(), current.assignment())
    return download(f"{slug}.zip", zipped(slug, files))
