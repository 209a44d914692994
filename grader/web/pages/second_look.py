"""The cases that a second look has found."""

from flask import Blueprint, flash, redirect, render_template, url_for
from werkzeug import Response

from grader.service.second_look import found_cases
from grader.web import access, current

blueprint = Blueprint("second_look", __name__, url_prefix=f"{current.ASSIGNMENT_PATH}/overview/second-look")


@blueprint.get("/<int:number>/<int:case>")
@access.staff
def show(number: int, case: int) -> str:
    failed, report, files = found_cases.open_case(current.service(), current.assignment(), number, case)
    return render_template("second_look/case.html", failed=failed, report=report, files=files)


@blueprint.post("/<int:number>/<int:case>/draft")
@access.instructor
def add(number: int, case: int) -> Response:
    found_cases.add_to_draft(*current.on_assignment(), number, case)
    flash("The case is in this draft. Publish it, and then preview a regrade. No grade changes until you apply that.")
    return redirect(url_for("drafts.show", slug=current.assignment().slug), 303)
