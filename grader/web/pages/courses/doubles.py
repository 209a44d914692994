"""Members who have two accounts, and merging them."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.model.errors import BadInput
from grader.model.wording import counted
from grader.service.courses import doubles, merging
from grader.web import access, current

blueprint = Blueprint("doubles", __name__, url_prefix=f"{current.COURSE_PATH}/people/doubles")


@blueprint.get("")
@access.instructor
def index() -> str:
    service, course_id, actor_id = current.service(), current.course().id, current.person().id
    if "other" in request.args:
        planned = merging.preview_merge(
            service, course_id, request.args["keep"], request.args["other"], actor_id=actor_id
        )
        return render_template("courses/doubles/preview.html", merge=planned)
    found = doubles.list_doubles(service, course_id, actor_id=actor_id)
    return render_template("courses/doubles/index.html", doubles=found)


@blueprint.post("")
@access.instructor
def merge() -> Response:
    # One field for each side, as a form may have only a thousand.
    kept, others = (request.form[name].split() for name in ("keep", "other"))
    if not kept or len(kept) != len(others):
        raise BadInput("Name two accounts for each merge.")
    pairs = list(zip(kept, others, strict=True))
    outcomes = merging.merge(current.service(), current.course().id, pairs, actor_id=current.person().id)
    flash(f"Merged. {outcomes[0]}" if len(outcomes) == 1 else f"Merged {counted(len(outcomes), 'pair')} of accounts.")
    return redirect(url_for(".index"), 303)
