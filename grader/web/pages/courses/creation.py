"""A new course, and its next steps."""

from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.courses import creation
from grader.web import access, current

blueprint = Blueprint("creation", __name__)


@blueprint.app_template_global()
def course_progress() -> creation.Progress:
    return creation.progress_of(current.service(), current.course())


@blueprint.get("/new-course")
@access.creator
def new() -> str:
    return render_template("courses/creation/new.html", zones=_zones())


@blueprint.post("/new-course")
@access.creator
def create() -> Response:
    form = request.form
    course = creation.create_own_course(
        current.service(), current.person(), form["id"], form["title"], form["timezone"]
    )
    return redirect(url_for("home.assignments", course=course.slug), 303)


@cache
def _zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
