"""A person's courses, and a course's assignments."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from grader.service.accounts import enrolments_of
from grader.web import access, current, navigation

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
@access.signed_in
def start() -> ResponseReturnValue:
    enrolments = enrolments_of(current.service(), current.person().id)
    return redirect(
        url_for(".assignments", course=enrolments[0].course.slug) if len(enrolments) == 1 else url_for(".courses")
    )


@blueprint.get("/courses")
@access.signed_in
@navigation.entry("site", "Courses", 10)
def courses() -> str:
    return render_template("home/courses.html", enrolments=enrolments_of(current.service(), current.person().id))


@blueprint.get("/courses/<course>/")
@access.member
@navigation.entry("course", "Assignments", 10)
def assignments() -> str:
    return render_template("home/courses.html", enrolments=[current.viewer()])
