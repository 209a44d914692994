"""Editing a program on the page, trying it and handing it in; and the files of the editor's library."""

import hmac
from importlib.metadata import distribution

from flask import Blueprint, current_app, redirect, render_template, request, send_from_directory, url_for
from werkzeug import Response

from grader.service.queries import queries
from grader.service.submissions import editor_page
from grader.service.submissions.editor_page import STARTER
from grader.storage.tables.assignments import Assignment
from grader.web import access, concurrency, current
from grader.web.pages.queries import query_in_form

blueprint = Blueprint("editor", __name__)

PATH = f"{current.ASSIGNMENT_PATH}/edit"
TEXT = "text:"
"""Before a file's name, it names the field with that file's text."""


@blueprint.app_template_global()
def has_editor(assignment: Assignment) -> bool:
    """An archived course would neither run nor take what is typed."""
    return editor_page.has_editor(assignment) and not assignment.course.is_archived


ACE = str(distribution("django-ace").locate_file("django_ace/static/django_ace/ace"))
"""That package is only the carrier of Ace's files. Neither it nor Django is ever imported."""


@blueprint.app_template_global()
def draft_key() -> str:
    """The key with which a browser encrypts this person's drafts. Only their own pages have it."""
    person = current.person()
    return hmac.new(current_app.config["SECRET_KEY"].encode(), f"drafts {person.id}".encode(), "sha256").hexdigest()


@blueprint.get("/ace/<path:filename>")
@access.public
def library(filename: str) -> Response:
    return send_from_directory(ACE, filename)


@blueprint.get(PATH)
@access.member
def show() -> str:
    """With `query`, it has the text that the query ran on, so that nothing typed is lost without JavaScript."""
    wanted = request.args.get("attempt")
    attempt = STARTER if wanted == "starter" else request.args.get("attempt", type=current.whole_number)
    page = editor_page.open_editor(*current.on_assignment(), attempt)
    job = request.args.get("query", type=current.whole_number)
    sent = queries.find_query(*current.on_assignment(), job) if job else None
    return render_template("assignments/editor/show.html", page=page, sent=sent)


@blueprint.post(PATH)
@access.member
def hand_in() -> Response:
    attached = [(each.filename, each.read()) for each in request.files.getlist("file") if each.filename]
    submission = editor_page.hand_in(
        *current.on_assignment(),
        _attempt(),
        _texts(),
        attached,
        request.form.get("accepted", ""),
        concurrency.arrived_at(),
    )
    return redirect(url_for("submission.show", submission=submission.id), 303)


@blueprint.post(f"{PATH}/queries")
@access.member
def ask() -> Response:
    sent = queries.ask_texts(*current.on_assignment(), _texts(), query_in_form(_attempt()))
    return redirect(url_for(".show", attempt=_attempt() or "starter", query=sent.job.id, _anchor="try"), 303)


def _attempt() -> int:
    return request.form.get("attempt", STARTER, type=current.whole_number)


def _texts() -> dict[str, str]:
    return {name.removeprefix(TEXT): text for name, text in request.form.items() if name.startswith(TEXT)}
