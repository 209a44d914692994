"""A course's own rules, and its copy for a new term."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.course.numbers import parse_whole
from grader.course.policy_form import MOST_DAYS
from grader.course.totals import weight_of
from grader.service.courses import term_copy
from grader.service.gradebook import policies
from grader.web import access, current, navigation

blueprint = Blueprint("settings", __name__, url_prefix=f"{current.COURSE_PATH}/settings")


@blueprint.get("")
@access.instructor
@navigation.entry("course", "Settings", 85)
def show() -> str:
    rules, assignments = policies.course_rules(current.service(), current.course())
    return render_template(
        "courses/settings/show.html",
        rules=rules,
        assignments=assignments,
        weights={key: weight_of(graded) for key, graded in rules.assignments.items()},
        first=term_copy.first_deadline(rules),
    )


@blueprint.post("")
@access.instructor
def save() -> Response:
    form = request.form
    effect = policies.edit_course(
        current.service(),
        current.course(),
        form["title"],
        form["timezone"],
        parse_whole(form["grace_days"] or "0", MOST_DAYS),
        parse_whole(form["drop_lowest"] or "0", policies.MOST_DROPPED) if "drop_lowest" in form else None,
        actor_id=current.person().id,
    )
    flash(f"The course is saved. {effect}")
    return redirect(url_for(".show"), 303)


@blueprint.post("/copy")
@access.instructor
@access.also_archived
def copy() -> Response:
    form, source = request.form, current.course().slug
    new = form["id"], form["title"], form.get("first_due", "")
    course = term_copy.copy_course(current.service(), source, *new, actor_id=current.person().id)
    flash("This is the copy. Check its dates against the new term's holidays, then import the roster under People.")
    return redirect(url_for(".show", course=course.slug), 303)
