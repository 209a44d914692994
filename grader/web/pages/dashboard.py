"""An assignment at a glance, and its mistakes."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.dashboard.mistakes import list_mistakes, open_mistake
from grader.service.dashboard.overview import assignment_overview
from grader.service.dashboard.repairs import list_repaired
from grader.service.submissions.comments import comment_on_mistake
from grader.web import access, current, navigation

blueprint = Blueprint("dashboard", __name__, url_prefix=current.ASSIGNMENT_PATH)


@blueprint.get("/overview")
@access.staff
@navigation.entry("assignment", "Overview", 1)
def overview() -> str:
    found = assignment_overview(current.service(), current.assignment())
    return render_template("dashboard/overview.html", overview=found)


@blueprint.get("/mistakes")
@access.staff
@navigation.entry("assignment", "Mistakes", 20)
def mistakes() -> str:
    found = list_mistakes(
        current.service(), current.assignment(), request.args.get("problem", ""), current.page_number()
    )
    return render_template("dashboard/mistakes.html", mistakes=found)


@blueprint.get("/mistakes/<int:mistake>")
@access.staff
def mistake(mistake: int) -> str:
    example = request.args.get("example", type=current.whole_number)
    return render_template("dashboard/mistake.html", mistake=open_mistake(*current.on_assignment(), mistake, example))


@blueprint.get("/mistakes/repair")
@access.staff
def repair() -> str:
    problem, change = request.args.get("problem", ""), request.args.get("change", "")
    repaired, page = list_repaired(current.service(), current.assignment(), problem, change, current.page_number())
    return render_template("dashboard/repair.html", repaired=repaired, page=page)


@blueprint.post("/mistakes/<int:mistake>/comments")
@access.staff
def comment(mistake: int) -> Response:
    comment_on_mistake(*current.on_assignment(), mistake, request.form["text"])
    flash("Your comment reaches everyone who has made this mistake, and whoever makes it later.")
    return redirect(url_for(".mistake", mistake=mistake), 303)
