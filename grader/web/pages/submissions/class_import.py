"""Importing a learning system's "download all" zip."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from grader.model.wording import counted
from grader.service.courses import pending_imports
from grader.service.submissions import class_import
from grader.web import access, current, navigation

MOST_MEGABYTES = 100

blueprint = Blueprint("hand_ins", __name__, url_prefix=f"{current.ASSIGNMENT_PATH}/import")


@blueprint.url_value_preprocessor
def _allow_a_class(_endpoint: str | None, _values: object) -> None:
    # The forgery check reads the body before any view runs, though only after the access rule has passed.
    request.max_content_length = (MOST_MEGABYTES + 1) << 20


@blueprint.get("")
@access.instructor
@navigation.entry("assignment", "Import", 84)
def index() -> str:
    return render_template("submissions/class_import/index.html", most=MOST_MEGABYTES)


@blueprint.post("")
@access.instructor
def send() -> Response:
    worksheet = request.files.get("worksheet")
    keys = _stage(request.files["file"]), _stage(worksheet) if worksheet else None
    return redirect(url_for(".preview", key=keys[0], worksheet=keys[1]), 303)


@blueprint.get("/<key>")
@access.instructor
def preview(key: str) -> str:
    return render_template("submissions/class_import/preview.html", planned=_planned(key))


@blueprint.post("/<key>")
@access.instructor
def confirm(key: str) -> Response:
    added = class_import.import_hand_ins(current.service(), current.assignment(), _planned(key), current.person().id)
    pending_imports.unstage(current.service(), key, request.args.get("worksheet", ""))
    flash(f"Imported {counted(added, 'submission')}. They are graded whenever no student is waiting.")
    return redirect(url_for(".index"), 303)


def _stage(file: FileStorage) -> str:
    return pending_imports.stage(current.service(), current.viewer(), file.filename or "The file", file.read())


def _planned(key: str) -> class_import.ImportPlan:
    service, viewer, assignment = current.on_assignment()
    archive, other = pending_imports.staged(service, viewer, key), request.args.get("worksheet")
    worksheet = pending_imports.staged(service, viewer, other).data if other else None
    return class_import.preview_import(service, assignment, archive.name, archive.data, worksheet)
