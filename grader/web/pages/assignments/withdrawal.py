"""Unpublishing, removing and restoring an assignment."""

from flask import Blueprint, flash, redirect, url_for
from werkzeug import Response

from grader.service.assignments import drafts, withdrawal
from grader.storage.tables.assignments import State
from grader.web import access, current

# The address has a `slug`, since an `assignment` must be a published one.
blueprint = Blueprint("withdrawal", __name__, url_prefix=f"{current.COURSE_PATH}/withdrawn")


@blueprint.app_template_global()
def withdrawn_assignments() -> list[withdrawal.Withdrawn]:
    return withdrawal.list_withdrawn(current.service(), current.course())


@blueprint.post("/<slug>/unpublish")
@access.instructor
def unpublish(slug: str) -> Response:
    return _set(slug, "unpublished", "is unpublished. Students do not see it, and it counts for nothing.")


@blueprint.post("/<slug>/remove")
@access.instructor
def remove(slug: str) -> Response:
    return _set(slug, "removed", "is removed. All work on it is kept, and you can restore it below.")


@blueprint.post("/<slug>/restore")
@access.instructor
def restore(slug: str) -> Response:
    return _set(slug, "published", "is published again, with its policy and all work on it.")


@blueprint.post("/<slug>/draft")
@access.instructor
def edit(slug: str) -> Response:
    drafts.edit_unpublished(current.service(), current.viewer(), slug)
    return redirect(url_for("drafts.show", slug=slug), 303)


def _set(slug: str, state: State, outcome: str) -> Response:
    assignment = withdrawal.set_state(current.service(), current.course(), slug, state, actor_id=current.person().id)
    flash(f"{assignment.title} {outcome}")
    return redirect(url_for("home.assignments"), 303)
