"""A course's connections to learning platforms, and how its grades are getting there."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.service.lti import connections, platforms
from grader.web import access, current, navigation

blueprint = Blueprint("platforms", __name__, url_prefix=f"{current.COURSE_PATH}/platforms")


@blueprint.app_template_global()
def has_held_drops() -> bool:
    return connections.has_held_drops(current.service(), current.course())


@blueprint.get("/")
@access.instructor
@navigation.entry("course", "Platforms", 75)
def index() -> str:
    connected = connections.list_connections(current.service(), current.course())
    return render_template(
        "lti/connections/index.html", connected=connected, known=platforms.list_platforms(current.service())
    )


@blueprint.post("/<int:context_id>/sync")
@access.instructor
def sync(context_id: int) -> Response:
    connections.sync_now(current.service(), current.course(), context_id)
    flash("A worker will read the roster and send the grades in a moment.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:context_id>/drop")
@access.instructor
def drop(context_id: int) -> Response:
    seen = request.form.get("count", 0, type=int)
    connections.drop_held(current.service(), current.course(), context_id, seen, actor_id=current.person().id)
    flash("They are dropped. Their work is kept.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:context_id>/columns/<int:column_id>/forget")
@access.instructor
def forget(context_id: int, column_id: int) -> Response:
    connections.forget_column(current.service(), current.course(), context_id, column_id)
    flash("The column is forgotten. If it still exists, it comes back when its link is next opened.")
    return redirect(url_for(".index"), 303)


@blueprint.post("/<int:context_id>/disconnect")
@access.instructor
def disconnect(context_id: int) -> Response:
    connections.disconnect(current.service(), current.viewer(), context_id)
    flash("The courses are disconnected. People stay enrolled, and grades stay on both sides.")
    return redirect(url_for(".index"), 303)
