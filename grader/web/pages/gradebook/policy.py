"""An assignment's rules, and the exceptions that single students are granted."""

from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.course.explanations import describe
from grader.course.numbers import parse_whole
from grader.course.policy import Extension
from grader.course.policy_form import MOST_ATTEMPTS, MOST_DAYS, section_field, write_policy
from grader.model.errors import BadInput
from grader.service.gradebook import policies
from grader.service.gradebook.extensions import Granted, grant, grant_to, list_granted, withdraw_extension
from grader.web import access, current, navigation

blueprint = Blueprint("policy", __name__, url_prefix=current.ASSIGNMENT_PATH)

MOST_NAMED = 10
"""In a message, which has to fit in the session's cookie."""


@blueprint.get("/policy")
@access.instructor
@navigation.entry("assignment", "Policy", 71)
def show() -> str:
    service, assignment = current.service(), current.assignment()
    rules, _ = policies.course_rules(service, current.course())
    policy = rules.assignments[assignment.id].policy
    hidden = [problem for problem in assignment.version.problems if problem["hidden"]]
    sizes = policies.section_sizes(service, current.course())
    return render_template(
        "gradebook/policy/show.html",
        texts=write_policy(policy, rules.zone),
        revision=policies.revision_of(policy, rules.zone),
        rules=describe(rules, policy, Extension()),
        hidden=hidden,
        released=policy.is_released(service.now()),
        audience=policies.release_audience(service, assignment) if hidden else None,
        policy=policy,
        sections={name: sizes.get(name, 0) for name in sorted({*sizes, *policy.sections})},
        section_field=section_field,
    )


@blueprint.post("/policy")
@access.instructor
def save() -> Response:
    service, viewer, assignment = current.on_assignment()
    seen = request.form.get("seen")
    effect = policies.edit_policy(service, assignment, request.form, seen=seen, actor_id=viewer.person_id)
    flash(f"The policy is saved. {effect}")
    return redirect(url_for(".show"), 303)


@blueprint.post("/policy/release")
@access.instructor
def release() -> Response:
    policies.release_grades(current.service(), current.assignment(), actor_id=current.person().id)
    flash("The grades are released: students see the hidden problems.")
    return redirect(url_for(".show"), 303)


@blueprint.get("/extensions")
@access.staff
@navigation.entry("assignment", "Extensions", 72)
def extensions() -> str:
    granted = list_granted(current.service(), current.course().id, assignment_id=current.assignment().id)
    return render_template("gradebook/policy/extensions.html", granted=granted)


@blueprint.post("/extensions")
@access.staff
def add_grant() -> Response:
    service, viewer, assignment = current.on_assignment()
    form = request.form
    if not any(extension := _granted(form)):
        raise BadInput("Give more days or more attempts, or excuse the student.")
    grants = grant_to(service, assignment, [form["logins"]], extension, form["reason"], actor_id=viewer.person_id)
    told = [f"{each.person.name} now has: {each.words}." for each in grants.granted[:MOST_NAMED]]
    if more := len(grants.granted[MOST_NAMED:]):
        told.append(f"It is granted to {more} more.")
    flash(" ".join(told))
    for partner in grants.left_out[:MOST_NAMED]:
        flash(f"Their partner {partner.name} ({partner.login}) has not been granted as much.", "warn")
    return redirect(url_for(".extensions"), 303)


@blueprint.post("/extensions/<int:person>")
@access.staff
def edit_grant(person: int) -> Response:
    service, viewer, assignment = current.on_assignment()
    form = request.form
    seen, actor_id = form.get("seen"), viewer.person_id
    grant(service, assignment, person, _granted(form), form["reason"], seen=seen, actor_id=actor_id)
    flash("It is changed, and the grades follow.")
    return redirect(url_for(".extensions"), 303)


@blueprint.post("/extensions/<int:person>/revoke")
@access.staff
def revoke(person: int) -> Response:
    service, viewer, assignment = current.on_assignment()
    withdraw_extension(service, assignment, person, seen=request.form.get("seen"), actor_id=viewer.person_id)
    flash("It is taken back, and the grades follow.")
    return redirect(url_for(".extensions"), 303)


@blueprint.app_template_global()
def granted_to(person_id: int) -> list[Granted]:
    return list_granted(current.service(), current.course().id, person_id=person_id)


def _granted(form: Mapping[str, str]) -> Extension:
    days, attempts = (form.get(name, "").strip() or "0" for name in ("days", "attempts"))
    return Extension(parse_whole(days, MOST_DAYS), parse_whole(attempts, MOST_ATTEMPTS), "excused" in form)
