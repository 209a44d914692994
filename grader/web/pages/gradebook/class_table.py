"""The table of students by assignments, the page of one student, overrides, and the audit log."""

from datetime import datetime

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from grader.course.times import show_time
from grader.model.points import number
from grader.service.audit import read_log
from grader.service.gradebook import class_table, overrides
from grader.web import access, current, navigation

blueprint = Blueprint("gradebook", __name__)
blueprint.add_app_template_global(overrides.revision_of, "override_revision")
blueprint.add_app_template_global(class_table.is_not_yet_due)


@blueprint.get(f"{current.COURSE_PATH}/gradebook")
@access.staff
@navigation.entry("course", "Gradebook", 20)
def table() -> str:
    asked = request.args
    choice = class_table.TableFilter(
        search=asked.get("search", "")[:200],
        section=asked.get("section", ""),
        assignment=asked.get("only", ""),
        status=asked.get("status", ""),
        marker_id=asked.get("ta", type=current.whole_number),
        sort=asked.get("sort", "name"),
        descending="descending" in asked,
        page=current.page_number(),
    )
    found = class_table.gradebook_table(current.service(), current.course(), choice)
    return render_template(
        "gradebook/class_table/table.html", table=found, choice=choice, statuses=class_table.STATUSES
    )


@blueprint.get(f"{current.COURSE_PATH}/gradebook/<int:person>")
@access.staff
def student(person: int) -> str:
    book = class_table.student_book(current.service(), current.course(), person)
    return render_template("gradebook/class_table/student.html", book=book, student=book.students[0])


@blueprint.post(f"{current.ASSIGNMENT_PATH}/overrides/<int:person>")
@access.staff
def override(person: int) -> Response:
    form, partners = request.form, request.form.getlist("partner", type=current.whole_number)
    seen = {key: form[f"seen:{key}"] for key in (person, *partners) if f"seen:{key}" in form}
    whose = *current.on_assignment(), person
    if "lift" in form:
        students = overrides.lift_override(*whose, form["reason"], partners=partners, seen=seen)
        done = "The override is lifted"
    else:
        typed, extra_credit = (form["points"], form["reason"]), "extra_credit" in form
        students = overrides.set_override(*whose, *typed, extra_credit=extra_credit, partners=partners, seen=seen)
        done = "The grade is overridden"
    flash(f"{done} for {' and '.join(each.name for each in students)}.")
    return redirect(url_for(".student", person=person), 303)


@blueprint.get(f"{current.COURSE_PATH}/audit")
@access.staff
@navigation.entry("course", "Audit log", 90)
def audit() -> str:
    log = read_log(current.service(), current.course().id, request.args.get("search", "")[:200], current.page_number())
    return render_template("gradebook/class_table/audit.html", log=log, detail=_detail)


def _detail(name: str, value: object) -> str:
    match value:
        case str() if name.endswith("_at"):
            return show_time(datetime.fromisoformat(value), current.course().timezone)
        case bool():
            return "yes" if value else "no"
        case float():
            return number(value)
        case list():
            return ", ".join(_detail("", each) for each in value)
        case dict():
            return ", ".join(f"{key}: {_detail('', each)}" for key, each in value.items())
    return str(value)
