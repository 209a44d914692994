"""Pairing up: a student's card beside the statement, and the staff's page."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.model.wording import counted
from grader.service.courses import partners
from grader.service.paging import Page
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.people import Person
from grader.web import access, current, navigation

blueprint = Blueprint("partners", __name__, url_prefix=current.ASSIGNMENT_PATH)


@blueprint.app_template_global()
def own_pairing() -> partners.PairingState | None:
    return partners.pairing_state(current.service(), current.assignment(), current.person().id)


@blueprint.app_template_global()
def own_invitations() -> list[tuple[Assignment, Person]]:
    return partners.invitations_to(current.service(), current.viewer())


@blueprint.post("/partner/invite")
@access.student
def invite() -> Response:
    paired = partners.invite(current.service(), current.assignment(), current.person(), request.form["login"])
    return _back("You are partners now." if paired else "They will see your invitation when they next open the course.")


@blueprint.post("/partner/<int:person>/accept")
@access.student
def accept(person: int) -> Response:
    agreed = request.form.get("attempts", type=current.whole_number)
    if not partners.accept(current.service(), current.assignment(), current.person(), person, agreed):
        return _back("The pair would have fewer attempts than they have alone, so they are asked to agree first.")
    return _back("You are partners now. What either of you uploads from now on counts for both.")


@blueprint.post("/partner/<int:person>/cancel")
@access.student
def cancel(person: int) -> Response:
    partners.cancel_invitation(current.service(), current.assignment(), current.person().id, person)
    return _back("The invitation no longer stands.")


@blueprint.post("/partner/seek")
@access.student
def seek() -> Response:
    seeking = bool(request.form.get("seeking"))
    partners.seek(current.service(), current.assignment(), current.person().id, seeking)
    return _back("Staff can see that you would like a partner." if seeking else "You are no longer on the list.")


@blueprint.post("/partner/leave")
@access.student
def leave() -> Response:
    partners.split(current.service(), current.assignment(), current.person().id, current.person().id)
    return _back("You work alone now. What you uploaded as a pair still counts for both.")


@blueprint.get("/pairs")
@access.staff
@navigation.entry("assignment", "Pairs", 74)
def pairs() -> str:
    pairings = partners.pairings_of(current.service(), current.assignment())
    page = Page.of(len(pairings.pairs) if pairings else 0, current.page_number())
    return render_template("courses/partners/pairs.html", pairings=pairings, page=page)


@blueprint.post("/pairs")
@access.staff
def pair() -> Response:
    names, share = (request.form["one"], request.form["other"]), "share_earlier" in request.form
    left = partners.pair(current.service(), current.assignment(), names, current.person().id, share_earlier=share)
    limit = "" if left is None else f", with {counted(left, 'attempt')} left"
    return _back(f"They are partners now{limit}.", ".pairs")


@blueprint.post("/pairs/seekers")
@access.staff
def pair_seekers() -> Response:
    made, left = partners.pair_seekers(current.service(), current.assignment(), current.person().id)
    return _back(f"Made {counted(made, 'pair')}. Still without a partner: {left}.", ".pairs")


@blueprint.post("/pairs/<int:person>/split")
@access.staff
def split(person: int) -> Response:
    partners.split(current.service(), current.assignment(), person, current.person().id)
    return _back("The pair is split. Both keep what it uploaded.", ".pairs")


def _back(message: str, endpoint: str = "assignment.statement") -> Response:
    flash(message)
    return redirect(url_for(endpoint), 303)
