"""Writing, trying and publishing an assignment."""

from io import BytesIO

from flask import Blueprint, flash, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from grader import spec
from grader.export.gradescope.archive import archive
from grader.model.files import Files
from grader.render import html
from grader.service.assignments import drafts, solution_drafts
from grader.service.assignments.folder_zip import zipped
from grader.service.assignments.versions import list_versions, version_files
from grader.service.forms import editable_text
from grader.spec.folder import YAML, canonical
from grader.web import access, current, navigation
from grader.web.downloads import stream

blueprint = Blueprint("drafts", __name__, url_prefix="/courses/<course>")


@blueprint.get("/drafts/")
@access.instructor
@navigation.entry("course", "Drafts", 60)
def index() -> str:
    unpublished, published = drafts.list_drafts(current.service(), current.course())
    return render_template("assignments/drafts/index.html", drafts=unpublished, assignments=published)


@blueprint.post("/drafts/")
@access.instructor
def upload() -> Response:
    uploads = [(file.filename or "The file", file.read()) for file in request.files.getlist("file")]
    service, editor, form = current.service(), current.viewer(), request.form
    if "seen" in form and uploads:
        slug = drafts.upload(service, editor, *uploads[0], form.get("slug", ""), form["seen"])
    else:
        slug = solution_drafts.start(service, editor, uploads, form.get("slug", ""), form.get("title", ""))
    has_questions = "seen" not in form and drafts.open_draft(service, current.course(), slug).draft.questions
    return redirect(url_for("questions.show" if has_questions else ".show", slug=slug), 303)


@blueprint.get("/drafts/<slug>/")
@access.instructor
def show(slug: str) -> str | Response:
    opened = drafts.open_draft(current.service(), current.course(), slug)
    if (questions := solution_drafts.questions_of(opened.draft)) and questions.is_waiting:
        return redirect(url_for("questions.show", slug=slug))
    wanted = canonical(request.args.get("file", "").strip() or YAML)
    path = next((path for path in opened.files if canonical(path) == wanted), wanted)
    text = editable_text(path, opened.files.get(path, b""))
    return render_template("assignments/drafts/show.html", opened=opened, slug=slug, path=path, text=text)


@blueprint.post("/drafts/<slug>/files")
@access.instructor
def edit(slug: str) -> Response:
    form = request.form
    text = None if "remove" in form else form["text"]
    path = drafts.edit(current.service(), current.viewer(), slug, form["seen"], form["path"], text)
    return redirect(url_for(".show", slug=slug, file=None if text is None else path), 303)


@blueprint.get("/drafts/<slug>/ready")
@access.instructor
def ready(slug: str) -> tuple[str, int]:
    waiting = drafts.is_waiting(current.service(), current.course(), slug, request.args.get("step", "verification"))
    return "", 204 if waiting else 200


@blueprint.get("/drafts/<slug>/trial")
@access.instructor
def trial(slug: str) -> str:
    opened = drafts.open_draft(current.service(), current.course(), slug)
    report = shown = None
    if tried := drafts.trial_of(current.service(), opened.draft):
        report = tried[0] if "released" in request.args else tried[0].without_hidden()
        shown = html.fragment(report, tried[1], help_url=url_for("help.explanations"))
    loaded = spec.load(opened.files, slug)
    return render_template(
        "assignments/drafts/trial.html", opened=opened, slug=slug, loaded=loaded, report=report, shown=shown
    )


@blueprint.post("/drafts/<slug>/trial")
@access.instructor
def try_out(slug: str) -> Response:
    uploads = [(file.filename or "", file.read()) for file in request.files.getlist("file")]
    drafts.try_out(current.service(), current.viewer(), slug, uploads)
    return redirect(url_for(".trial", slug=slug), 303)


@blueprint.post("/drafts/<slug>/publish")
@access.instructor
def publish(slug: str) -> Response:
    assignment = drafts.publish(
        current.service(),
        current.viewer(),
        slug,
        request.form["seen"],
        request.form.get("opens", ""),
        request.form.get("due", ""),
        despite_disagreements="despite" in request.form,
    )
    if assignment.version.number == 1:
        flash("Version 1 is published. This is the page that students get: try handing something in.")
        return redirect(url_for("assignment.statement", assignment=slug), 303)
    flash(f"Version {assignment.version.number} is published. New uploads are graded against it.")
    return redirect(url_for(".versions", assignment=slug), 303)


@blueprint.post("/drafts/<slug>/discard")
@access.instructor
def discard(slug: str) -> Response:
    drafts.discard(current.service(), current.course(), slug)
    flash(f"The draft of {slug} is discarded.")
    return redirect(url_for(".index"), 303)


@blueprint.get("/drafts/<slug>/folder.zip")
@access.instructor
def download(slug: str) -> Response:
    return _zip(slug, drafts.open_draft(current.service(), current.course(), slug).files)


@blueprint.get("/assignments/<assignment>/versions")
@access.instructor
@navigation.entry("assignment", "Versions", 80)
def versions() -> str:
    published, has_draft = list_versions(current.service(), current.assignment())
    return render_template("assignments/drafts/versions.html", versions=published, has_draft=has_draft)


@blueprint.post("/assignments/<assignment>/versions/<int:number>/draft")
@access.instructor
def begin(number: int) -> Response:
    drafts.begin(current.service(), current.viewer(), current.assignment(), number)
    return redirect(url_for(".show", slug=current.assignment().slug), 303)


@blueprint.get("/assignments/<assignment>/versions/<int:number>/folder.zip")
@access.instructor
def download_version(number: int) -> Response:
    return _zip(current.assignment().slug, version_files(current.service(), current.assignment(), number))


@blueprint.get("/assignments/<assignment>/versions/<int:number>/gradescope.zip")
@access.instructor
def download_autograder(number: int) -> Response:
    slug, files = current.assignment().slug, version_files(current.service(), current.assignment(), number)
    return stream(f"{slug}-gradescope.zip", BytesIO(archive(spec.load(files, slug))))


def _zip(slug: str, files: Files) -> Response:
    return send_file(BytesIO(zipped(slug, files)), as_attachment=True, download_name=f"{slug}.zip")
