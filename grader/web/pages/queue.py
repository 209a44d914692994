"""The queue's page for staff, and what monitoring reads."""

import hmac

from flask import Blueprint, Response, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from grader.model.wording import counted
from grader.service.queue import retries, status
from grader.service.queue.metrics import Metrics
from grader.storage.database import Unavailable
from grader.web import access, current, navigation

blueprint = Blueprint("operations", __name__)


@blueprint.get("/healthz")
@access.public
def health() -> ResponseReturnValue:
    """Uploads need only the database."""
    try:
        status.check_database(current.service())
    except Unavailable:
        return {"status": "unavailable"}, 503
    return {"status": "ok"}


@blueprint.get("/metrics")
@access.public
def metrics() -> ResponseReturnValue:
    """Totals only. With GRADER_METRICS_TOKEN set, they need that token."""
    token = current_app.config.get("METRICS_TOKEN")
    if token and not hmac.compare_digest(request.headers.get("Authorization", "").encode(), f"Bearer {token}".encode()):
        return Response("Send GRADER_METRICS_TOKEN as a bearer token.\n", 401, {"WWW-Authenticate": "Bearer"})
    return Response(generate_latest(Metrics(current.service())), content_type=CONTENT_TYPE_LATEST)


@blueprint.get("/courses/<course>/queue")
@access.staff
@navigation.entry("course", "Queue", 80)
def queue() -> str:
    return render_template("queue/queue.html", page=status.course_queue(current.service(), current.course().id))


@blueprint.post("/courses/<course>/queue/retry")
@blueprint.post("/courses/<course>/queue/<int:job_id>/retry")
@access.staff
def retry(job_id: int | None = None) -> ResponseReturnValue:
    retried = retries.retry(current.service(), current.course().id, job_id, current.person().id)
    flash(f"Queued {counted(retried, 'job')} again.")
    return redirect(url_for(".queue"))
