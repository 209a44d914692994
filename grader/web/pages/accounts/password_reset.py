"""Links to choose a password: asking for one, giving them out, and following one."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from grader.lms.gradebooks import for_excel
from grader.model.wording import counted
from grader.service.accounts import password_mail, password_reset, passwords
from grader.service.courses import members
from grader.service.errors import NotFound
from grader.storage.tables.people import Person
from grader.web import access, current, guards
from grader.web.downloads import download

blueprint = Blueprint("links", __name__)
PEOPLE = f"{current.COURSE_PATH}/people"


@blueprint.app_template_global()
def sends_mail() -> bool:
    return current.service().mailer is not None


@blueprint.app_template_global()
def may_have_link(person: Person) -> bool:
    return password_reset.may_have_link(current.service(), current.viewer(), person)


@blueprint.get("/forgot")
@access.public
def forgot() -> str:
    return render_template("accounts/password_reset/forgot.html")


@blueprint.post("/forgot")
@access.public
@guards.limiter.limit("3 per 15 minutes", key_func=guards.login_key)
@guards.limiter.limit("100 per 15 minutes")
def ask() -> str:
    password_mail.ask_for_reset(current.service(), request.form["login"])
    return render_template("accounts/password_reset/forgot.html", asked=True)


@blueprint.get("/join")
@access.public
def follow() -> ResponseReturnValue:
    try:
        person = password_reset.link_holder(current.service(), request.args.get("token", ""))
    except NotFound as error:
        return render_template("accounts/password_reset/forgot.html", refusal=str(error)), 404
    return render_template("accounts/password_reset/choose.html", person=person, shortest=passwords.SHORTEST_PASSWORD)


@blueprint.post("/join")
@access.public
def choose() -> Response:
    person = password_reset.choose_password(current.service(), request.args.get("token", ""), request.form["password"])
    guards.sign_in(person)
    flash(f"Your password is set. From now on, sign in as `{person.login}`.")
    return redirect(url_for("home.start"), 303)


@blueprint.post(f"{PEOPLE}/invitations")
@access.instructor
def invite() -> Response:
    again = "again" in request.form
    invited = password_mail.invite(current.service(), current.course(), again=again, actor_id=current.person().id)
    flash(f"Sending {counted(invited, 'invitation')}." if invited else "Everyone with an address has an invitation.")
    return redirect(url_for("people.index"), 303)


@blueprint.post(f"{PEOPLE}/links")
@access.instructor
def hand_all() -> Response:
    made, barred = password_reset.links_for_newcomers(current.service(), current.course(), actor_id=current.person().id)
    return download(f"{current.course().slug}-links.csv", for_excel(password_reset.as_csv(made, barred)))


@blueprint.post(f"{PEOPLE}/<int:person>/link")
@access.instructor
@access.also_archived
def hand(person: int) -> str:
    member = members.find_member(current.service(), current.course(), person)
    link = password_reset.link_for_member(current.service(), current.viewer(), member.person)
    return render_template("courses/members/show.html", member=member, link=link)


@blueprint.post(f"{PEOPLE}/<int:person>/mail")
@access.instructor
@access.also_archived
def mail(person: int) -> Response:
    member = members.find_member(current.service(), current.course(), person)
    password_mail.mail_link(current.service(), current.viewer(), member.person)
    flash(f"A link is on its way to {member.person.email}.")
    return redirect(url_for("people.show", person=person), 303)
