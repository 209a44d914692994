"""The current request's person, course and assignment, which `access.enforce` loads before a view runs.

A page's view is not handed the `course` and `assignment` of its address, and `url_for` fills them in.
"""

from typing import Any, cast

from flask import Flask, current_app, g, request

from grader.service.context import ANY_LOSSES, Service
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.people import Person

LARGEST_ID = 2**31 - 1
PLACES = ("course", "assignment")
COURSE_PATH = "/courses/<course>"
ASSIGNMENT_PATH = f"{COURSE_PATH}/assignments/<assignment>"


def init_app(app: Flask, service: Service) -> None:
    app.extensions["service"] = service
    app.url_value_preprocessor(_take_places)
    app.url_defaults(_fill_places)


def service() -> Service:
    """With the losses that staff confirm in this request, which `losses.py` reads."""
    return cast(Service, current_app.extensions["service"]).confirming(g.get("confirmed", ANY_LOSSES))


def person() -> Person:
    return cast(Person, g.person)


def viewer() -> Enrolment:
    """The person's enrolment in the course."""
    return cast(Enrolment, g.viewer)


def course() -> Course:
    return viewer().course


def assignment() -> Assignment:
    return cast(Assignment, g.assignment)


def on_assignment() -> tuple[Service, Enrolment, Assignment]:
    """The first arguments of most use cases."""
    return service(), viewer(), assignment()


def page_number() -> int:
    return request.args.get("page", 1, type=whole_number)


def student_id() -> int | None:
    """Which author a submission's page is about, if staff came to it from a student's name."""
    return request.args.get("student", type=whole_number)


def is_api() -> bool:
    return request.path.startswith("/api/")


def whole_number(text: str) -> int:
    """For `request.args.get(name, type=whole_number)`: an id, a page or a line."""
    if not 0 < (number := int(text)) <= LARGEST_ID:
        raise ValueError(text)
    return number


def _take_places(_endpoint: str | None, values: dict[str, Any] | None) -> None:
    values = values or {}
    take = values.get if is_api() else values.pop
    g.places = {name: take(name) for name in PLACES if name in values}


def _fill_places(endpoint: str, values: dict[str, Any]) -> None:
    for name, value in g.get("places", {}).items():
        if name not in values and current_app.url_map.is_endpoint_expecting(endpoint, name):
            values[name] = value
