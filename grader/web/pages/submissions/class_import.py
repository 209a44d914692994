"""Importing a learning system's "download all" zip, and the late days of work that came without a time."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.datastructures import FileStorage

from grader.model.wording import counted
from grader.service.courses import pending_imports
from grader.service.submissions import class_import, setting_aside, untimed_work
from grader.web import access, current, navigation

MOST_MEGABYTES = 100

blueprint = Blueprint("hand_ins", __name__, url_prefix=f"{current.ASSIGNMENT_PATH}/import")


@blueprint.url_value_preprocessor
def allow_a_class(*_: object) -> None:
    # The forgery check reads the body before any view runs, though only after the access rule has passed.
    request.max_content_length = (MOST_MEGABYTES + 1) << 20


@blueprint.get("")
@access.instructor
@navigation.entry("assignment", "Import", 84)
def index() -> str:
    service, viewer, assignment = current.on_assignment()
    return render_template(
        "submissions/class_import/index.html",
        most=MOST_MEGABYTES,
        untimed=untimed_work.list_untimed(service, assignment),
        imports=setting_aside.list_imports(service, assignment),
        set_aside=setting_aside.list_set_aside(service, viewer, assignment),
    )


@blueprint.post("")
@access.instructor
def send() -> Response:
    worksheet = request.files.get("worksheet")
    keys = _stage(request.files["file"]), _stage(worksheet) if worksheet else None
    return redirect(url_for(".preview", key=keys[0], worksheet=keys[1]), 303)


@blueprint.get("/<key>")
@access.instructor
def preview(key: str) -> str:
    return render_template("submissions/class_import/preview.html", planned=_planned(key), chosen=_fields("file:"))


@blueprint.post("/<key>")
@access.instructor
def confirm(key: str) -> ResponseReturnValue:
    if "again" in request.form:
        return preview(key)
    imported = class_import.import_hand_ins(current.service(), current.assignment(), _planned(key), current.person().id)
    pending_imports.unstage(current.service(), key, request.args.get("worksheet", ""))
    flash(f"{imported}.{' Imported work is graded whenever no student is waiting.' if imported.added else ''}")
    return redirect(url_for(".index"), 303)


@blueprint.post("/late-days")
@access.instructor
def give_days() -> Response:
    service, viewer, assignment = current.on_assignment()
    days, seen = (untimed_work.read_days_of(_fields(prefix)) for prefix in ("days:", "seen:"))
    changed = untimed_work.give_days(service, assignment, days, viewer.person_id, seen)
    flash(f"Changed the late days of {counted(changed, 'submission')}." if changed else "Nothing has changed.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/waiver")
@access.instructor
def waive() -> Response:
    changed = untimed_work.give_all(current.service(), current.assignment(), None, 0, current.person().id)
    flash(f"Waived the lateness of {counted(changed, 'submission')}.")
    return redirect(url_for(".index"), 303)


def _stage(file: FileStorage) -> str:
    return pending_imports.stage(current.service(), current.viewer(), file.filename or "The file", file.read())


def _fields(prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): text for name, text in request.form.items() if name.startswith(prefix)}


def _planned(key: str) -> class_import.ImportPlan:
    service, viewer, assignment = current.on_assignment()
    archive, other = pending_imports.staged(service, viewer, key), request.args.get("worksheet")
    worksheet = pending_imports.staged(service, viewer, other).data if other else None
    by_hand = class_import.ByHand(_fields("students:"), _fields("file:"))
    return class_import.preview_import(service, assignment, archive.name, archive.data, worksheet, by_hand)
