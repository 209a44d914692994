"""Similar submissions, for staff."""

from collections import defaultdict

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from grader.render.html.code import MOST_LINES, listings
from grader.service.queue.jobs import UNFINISHED
from grader.service.submissions import similarity
from grader.web import access, current, navigation

blueprint = Blueprint("similarity", __name__, url_prefix="/courses/<course>/assignments/<assignment>/similarity")


@blueprint.get("/")
@access.staff
@navigation.entry("assignment", "Similarity", 70)
def index() -> str:
    job, leads = similarity.latest(current.service(), current.assignment())
    return render_template("submissions/similarity/index.html", job=job, leads=leads)


@blueprint.post("/")
@access.staff
def compare() -> Response:
    similarity.compare(current.service(), current.assignment(), current.person().id)
    return redirect(url_for(".index"), 303)


@blueprint.get("/ready")
@access.staff
def ready() -> tuple[str, int]:
    job, _ = similarity.latest(current.service(), current.assignment())
    return "", 204 if job and job.state in UNFINISHED else 200


@blueprint.get("/<int:left>/<int:right>")
@access.staff
def pair(left: int, right: int) -> str:
    lead, *sides = similarity.side_by_side(current.service(), current.assignment(), left, right)
    first, second = ({listing.name: listing for listing in listings(files)} for files in sides)
    marked: defaultdict[tuple[str, str], set[int]] = defaultdict(set)
    passages, room = [], MOST_LINES
    for passage in lead.passages:
        for side, excerpt in (("left", passage.left), ("right", passage.right)):
            marked[side, excerpt.file].update(excerpt.lines)
        # One long clause may stand beside each of thousands of short ones.
        lines = sum(excerpt.lines[-1] - excerpt.lines[0] + 1 for excerpt in (passage.left, passage.right))
        if lines <= room:
            passages.append(passage)
            room -= lines
    sources = {"left": first, "right": second}
    return render_template(
        "submissions/similarity/pair.html", lead=lead, passages=passages, marked=marked, sources=sources
    )
