"""Archiving a course, and taking it out again."""

from flask import Blueprint, flash, redirect, url_for
from werkzeug import Response

from grader.service.courses.archiving import set_archived
from grader.web import access, current

blueprint = Blueprint("archiving", __name__, url_prefix=current.COURSE_PATH)


@blueprint.post("/archive")
@access.instructor
def archive() -> Response:
    set_archived(current.service(), current.course(), True, actor_id=current.person().id)
    return redirect(url_for("settings.show"), 303)


@blueprint.post("/unarchive")
@access.instructor
@access.also_archived
def unarchive() -> Response:
    set_archived(current.service(), current.course(), False, actor_id=current.person().id)
    flash("The course is out of the archive, and takes uploads and changes again.")
    return redirect(url_for("settings.show"), 303)
