"""A course's people: the list, one person, and a roster's import."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from markupsafe import Markup
from werkzeug import Response

from grader.lms.rosters import RosterEntry, encoding_warning, read_roster
from grader.service.courses import members, pending_imports, roster_import
from grader.storage.tables.people import Person
from grader.web import access, current, errors, navigation

blueprint = Blueprint("people", __name__, url_prefix=f"{current.COURSE_PATH}/people")


@blueprint.app_template_global()
def may_rename(person: Person) -> bool:
    return roster_import.may_rename(current.service(), current.viewer(), person.id)


@blueprint.get("")
@access.staff
@navigation.entry("course", "People", 42)
def index() -> str:
    search, show = request.args.get("search", "")[:200], request.args.get("show", "")
    found = members.list_members(current.service(), current.course(), search, show, current.page_number())
    return render_template("courses/members/index.html", members=found, search=search, show=show)


@blueprint.post("")
@access.instructor
def add() -> Response:
    outcome = members.add_member(current.service(), current.viewer(), request.form)
    flash(f"{[*outcome.added, *outcome.updated][0].name} is in the course.")
    return redirect(url_for(".index"), 303)


@blueprint.get("/<int:person>")
@access.instructor
def show(person: int) -> str:
    return render_template(
        "courses/members/show.html", member=members.find_member(current.service(), current.course(), person)
    )


@blueprint.post("/<int:person>")
@access.instructor
def edit(person: int) -> Response:
    changed = members.edit_member(current.service(), current.viewer(), person, request.form)
    flash(f"Saved: {changed}." if changed else "Nothing was changed.")
    return redirect(url_for(".show", person=person), 303)


@blueprint.post("/<int:person>/drop")
@access.instructor
def drop(person: int) -> Response:
    dropped = bool(request.form.get("dropped"))
    members.set_dropped(current.service(), current.viewer(), person, dropped)
    flash("They have left the course. Their work is kept." if dropped else "They are back, with all their work.")
    return redirect(url_for(".show", person=person), 303)


@blueprint.post("/import")
@access.instructor
def send_roster() -> Response:
    file = request.files["file"]
    read_roster(data := file.read())
    key = pending_imports.stage(current.service(), current.viewer(), file.filename or "The roster", data)
    return redirect(url_for(".preview", key=key), 303)


@blueprint.get("/import/<key>")
@access.instructor
def preview(key: str) -> str:
    file = pending_imports.staged(current.service(), current.viewer(), key)
    entries = read_roster(file.data)
    outcome, warning = _import(entries, preview=True), encoding_warning(file.data, entries)
    return render_template("courses/members/preview.html", name=file.name, outcome=outcome, warning=warning)


@blueprint.post("/import/<key>")
@access.instructor
def confirm(key: str) -> Response:
    file = pending_imports.staged(current.service(), current.viewer(), key)
    try:
        options = {name: name in request.form for name in ("drop_absent", "drop_most")}
        outcome = _import(read_roster(file.data), **options)
    except roster_import.DropsMost as error:
        return errors.refusal(error, details=Markup(render_template("courses/members/drop_most.html")))
    pending_imports.unstage(current.service(), key)
    flash(f"The roster is imported: {outcome}.")
    return redirect(url_for(".index"), 303)


def _import(entries: list[RosterEntry], **options: bool) -> roster_import.Outcome:
    course, actor_id = current.course().slug, current.person().id
    return roster_import.import_roster(current.service(), course, entries, actor_id=actor_id, **options)
