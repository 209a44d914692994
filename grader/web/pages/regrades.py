"""Regrading an assignment, with a preview."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.model.wording import counted
from grader.service.regrades import apply_and_undo, regrades
from grader.service.regrades.preview import preview
from grader.web import access, current, navigation

blueprint = Blueprint("regrades", __name__, url_prefix="/courses/<course>/assignments/<assignment>/regrades")


@blueprint.get("/")
@access.instructor
@navigation.entry("assignment", "Regrade", 82)
def index() -> str:
    history, behind = regrades.list_regrades(current.service(), current.assignment())
    has_work = regrades.has_submissions(current.service(), current.assignment())
    return render_template("regrades/index.html", regrades=history, behind=behind, has_work=has_work)


@blueprint.post("/")
@access.instructor
def start() -> Response:
    regrade = regrades.start(current.service(), current.assignment(), current.person().id)
    return redirect(url_for(".show", regrade_id=regrade.id), 303)


@blueprint.get("/<int:regrade_id>")
@access.instructor
def show(regrade_id: int) -> str:
    never_lower, page = "never_lower" in request.args, current.page_number()
    found = preview(current.service(), current.assignment(), regrade_id, never_lower=never_lower, page_number=page)
    return render_template("regrades/show.html", preview=found, never_lower=never_lower)


@blueprint.get("/<int:regrade_id>/ready")
@access.instructor
def ready(regrade_id: int) -> tuple[str, int]:
    return "", 204 if regrades.is_running(current.service(), current.assignment(), regrade_id) else 200


@blueprint.post("/<int:regrade_id>/apply")
@access.instructor
def apply(regrade_id: int) -> Response:
    never_lower = bool(request.form.get("never_lower"))
    count = apply_and_undo.apply(
        current.service(), current.assignment(), regrade_id, current.person().id, never_lower=never_lower
    )
    flash(f"The regrade is applied to {counted(count, 'submission')}.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:regrade_id>/undo")
@access.instructor
def undo(regrade_id: int) -> Response:
    apply_and_undo.undo(current.service(), current.assignment(), regrade_id, current.person().id)
    flash("The regrade is undone, and the earlier results count again.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:regrade_id>/discard")
@access.instructor
def discard(regrade_id: int) -> Response:
    regrades.discard(current.service(), current.assignment(), regrade_id)
    flash("The preview is discarded. No grade changed.")
    return redirect(url_for(".index"), 303)
