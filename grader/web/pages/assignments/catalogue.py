"""Browsing the assignments that an instructor can start from."""

from flask import Blueprint, abort, redirect, render_template, url_for
from werkzeug import Response

from grader import spec
from grader.model.files import Files
from grader.model.text import source_text
from grader.service.assignments import catalogue
from grader.web import access, current
from grader.web.downloads import download

blueprint = Blueprint("catalogue", __name__, url_prefix=f"{current.COURSE_PATH}/catalogue")

SHIPPED, OF_COURSE = "/shipped/<entry>/", "/courses/<source>/<entry>/"


@blueprint.get("/")
@access.instructor
def index() -> str:
    entries = catalogue.list_entries(current.service(), current.viewer())
    used = {each.title for each in catalogue.course_entries(current.service(), current.course().slug)}
    return render_template("assignments/catalogue/index.html", entries=entries, used=used)


@blueprint.get(SHIPPED)
@blueprint.get(OF_COURSE)
@access.instructor
def preview(entry: str, source: str | None = None) -> str:
    files = _files(entry, source)
    return render_template(
        "assignments/catalogue/preview.html",
        loaded=spec.load(files, entry),
        files=files,
        source=source,
        source_text=source_text,
    )


@blueprint.get(f"{SHIPPED}files/<path:name>")
@blueprint.get(f"{OF_COURSE}files/<path:name>")
@access.instructor
def file(entry: str, name: str, source: str | None = None) -> Response:
    files = spec.load(_files(entry, source), entry).public_files()
    return download(name, files[name]) if name in files else abort(404)


@blueprint.post(SHIPPED)
@blueprint.post(OF_COURSE)
@access.instructor
def draft(entry: str, source: str | None = None) -> Response:
    slug = catalogue.draft_from(current.service(), current.viewer(), source, entry)
    return redirect(url_for("drafts.show", slug=slug), 303)


def _files(entry: str, source: str | None) -> Files:
    return catalogue.entry_files(current.service(), current.viewer(), source, entry)
