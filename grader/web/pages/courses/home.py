"""A person's courses, and a course's assignments."""

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from grader.service.accounts.people import enrolments_of
from grader.service.dashboard.overview import course_overview
from grader.service.submissions.student_pages import student_home
from grader.web import access, current, navigation

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
@access.signed_in
def start() -> Response:
    match [each for each in enrolments_of(current.service(), current.person().id) if not each.course.is_archived]:
        case [only]:
            return redirect(url_for(".assignments", course=only.course.slug))
        case _:
            return redirect(url_for(".courses"))


@blueprint.get("/courses")
@access.signed_in
@navigation.entry("site", "Courses", 10)
def courses() -> str:
    return render_template(
        "courses/home/courses.html", enrolments=enrolments_of(current.service(), current.person().id)
    )


@blueprint.get("/courses/<course>/")
@access.member
@navigation.entry("course", "Assignments", 10)
def assignments() -> str:
    if current.viewer().is_staff:
        return render_template("courses/home/staff.html", overview=course_overview(current.service(), current.viewer()))
    return render_template("courses/home/student.html", own=student_home(current.service(), current.viewer()))
