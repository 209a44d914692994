"""A student's own grades, with their arithmetic."""

from flask import Blueprint, render_template

from grader.service.gradebook.grades import own_grades
from grader.web import access, current, navigation

blueprint = Blueprint("grades", __name__)


@blueprint.get(f"{current.COURSE_PATH}/grades")
@access.student
@navigation.entry("course", "Grades", 20)
def own() -> str:
    return render_template("gradebook/own_grades/own.html", book=own_grades(current.service(), current.viewer()))
