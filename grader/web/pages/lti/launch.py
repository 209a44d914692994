"""Where a learning platform sends its people. One-time tickets stand in for sessions and forgery tokens."""

from typing import Any

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from grader.lti.launch import refusal_for
from grader.service.lti import launches, platforms
from grader.web import access, current, guards, sign_on_cookies
from grader.web.pages.accounts.identities import ask_for_proof

blueprint = Blueprint("lti", __name__, url_prefix="/lti")
guards.csrf.exempt(blueprint)

POLICY = (
    guards.HEADERS["Content-Security-Policy"]
    .replace("frame-ancestors 'none'", "frame-ancestors *")
    .replace("form-action 'self'", "form-action *")
)
"""These pages appear in the platform's frames, and their forms lead there. None acts for the session's holder."""


@blueprint.after_request
def allow_frames(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    return response


@blueprint.get("/keys")
@access.public
def keys() -> dict[str, Any]:
    return platforms.public_keys(current.service())


@blueprint.route("/login", methods=["GET", "POST"])
@access.public
@guards.limiter.limit("1000 per minute")
def login() -> ResponseReturnValue:
    sent = request.values
    # Browsers keep no cookies for a frame of another site. Only choosing an assignment needs none.
    is_choice = sent.get("target_link_uri", "").partition("?")[0].endswith(url_for(".choose"))
    if request.headers.get("Sec-Fetch-Dest") in ("iframe", "frame") and not is_choice:
        return render_template("lti/launch/new_window.html", sent=sent)
    hints = sent["login_hint"], sent.get("lti_message_hint")
    return redirect(
        launches.begin(
            current.service(), sent["iss"], sent.get("client_id") or None, *hints, sign_on_cookies.issue_secret()
        )
    )


@blueprint.post("/launch")
@blueprint.post("/choose", endpoint="choose")
@access.public
def launch() -> ResponseReturnValue:
    if "id_token" not in request.form:
        raise refusal_for(request.form.get("error"))
    ticket, message = launches.receive(current.service(), request.form["state"], request.form["id_token"])
    return _proceed(ticket) if message.is_choice else redirect(url_for(".enter", ticket=ticket), 303)


@blueprint.get("/enter")
@access.public
def enter() -> ResponseReturnValue:
    return _proceed(request.args["ticket"])


@blueprint.post("/connect")
@access.public
def connect() -> ResponseReturnValue:
    launches.connect(current.service(), request.form["ticket"], sign_on_cookies.sent_secrets(), request.form["course"])
    return _proceed(request.form["ticket"])


def _proceed(ticket: str) -> ResponseReturnValue:
    match step := launches.proceed(current.service(), ticket, sign_on_cookies.sent_secrets()):
        case launches.NeedsSignIn() if step.launch.is_choice:
            return render_template("lti/launch/unproven.html")
        case launches.NeedsSignIn():
            return ask_for_proof(step.claim, url_for(".enter", ticket=ticket))
        case launches.NeedsCourse():
            return render_template("lti/launch/connect.html", step=step, ticket=ticket)
        case launches.DeepLinkChoice():
            return render_template("lti/launch/choose.html", step=step)
    guards.sign_in(step.person)
    if step.role == "student" and step.launch.role != "student":
        flash(launches.UNCONFIRMED, "info")
    if slug := step.launch.assignment:
        return redirect(url_for("assignment.statement", course=step.course.slug, assignment=slug), 303)
    return redirect(url_for("home.assignments", course=step.course.slug), 303)
