"""Who may reach a route. Every view declares one rule, under its `route`; a view without one is never run.

Pages know a person by their session, and the API by a bearer token and never by a cookie.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit

from flask import current_app, g, request
from flask_login import current_user
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import Unauthorized

from grader.service.accounts.api_tokens import token_holder
from grader.service.audit import require_unarchived
from grader.service.courses.access import load_viewer
from grader.service.errors import Forbidden
from grader.service.site.roles import ADMIN, CREATOR
from grader.storage.tables.people import Person
from grader.web import current

View = TypeVar("View", bound=Callable[..., Any])


@dataclass(frozen=True)
class Rule:
    who: str
    roles: tuple[str, ...] = ()
    """In the `<course>` of the address."""
    site_roles: tuple[str, ...] = ()

    def __call__(self, view: View) -> View:
        vars(view)["access_rule"] = self
        return view


public = Rule("anyone")
signed_in = Rule("anyone who is signed in")
member = Rule("the course's members", ("student", "ta", "instructor"))
student = Rule("students", ("student",))
staff = Rule("the course's staff", ("ta", "instructor"))
instructor = Rule("instructors", ("instructor",))
creator = Rule("those who may create courses", site_roles=(CREATOR, ADMIN))
admin = Rule("the site's administrators", site_roles=(ADMIN,))


def also_archived(view: View) -> View:
    """An archived course refuses all but GET, apart from the views that have this."""
    vars(view)["also_archived"] = True
    return view


def rule_of(endpoint: str) -> Rule:
    rule: Rule | None = getattr(current_app.view_functions[endpoint], "access_rule", None)
    if rule is None:
        raise LookupError(f"the route {endpoint} declares no access rule")
    return rule


def may(endpoint: str) -> bool:
    """Whether to offer a link to this endpoint, in the present course."""
    rule = rule_of(endpoint)
    if rule.roles:
        return "viewer" in g and current.viewer().role in rule.roles
    if rule.site_roles:
        return "person" in g and current.person().site_role in rule.site_roles
    return rule is public or "person" in g


def is_read_only(address: str) -> bool:
    """Whether a form to this address would be refused because the present course is archived."""
    if "viewer" not in g or not current.course().is_archived:
        return False
    path = unquote(urlsplit(address).path).removeprefix(request.script_root) or request.path
    endpoint, _ = current_app.url_map.bind("").match(path, "POST")
    return _changes_course(endpoint)


def _changes_course(endpoint: str) -> bool:
    return bool(rule_of(endpoint).roles) and not hasattr(current_app.view_functions[endpoint], "also_archived")


def enforce() -> None:
    if request.endpoint is None or (rule := rule_of(request.endpoint)) is public:
        return
    if (person := recognise()) is None:
        raise Unauthorized(
            "Send a token as `Authorization: Bearer TOKEN`." if current.is_api() else "Sign in first.",
            www_authenticate=WWWAuthenticate("bearer") if current.is_api() else None,
        )
    if rule.site_roles and person.site_role not in rule.site_roles:
        raise Forbidden(f"This is for {rule.who} only.")
    if not rule.roles:
        return
    g.viewer, assignment = load_viewer(current.service(), person.id, g.places["course"], g.places.get("assignment"))
    if g.viewer.role not in rule.roles:
        raise Forbidden(f"This is for {rule.who} only.")
    if request.method not in ("GET", "HEAD", "OPTIONS") and _changes_course(request.endpoint):
        require_unarchived(g.viewer.course)
    if assignment:
        g.assignment = assignment


def recognise() -> Person | None:
    """Authenticate the request. A public view that needs the person must call this itself."""
    if current.is_api():
        sent = request.authorization
        person = token_holder(current.service(), sent.token) if sent and sent.type == "bearer" and sent.token else None
    else:
        person = current_user.person if current_user.is_authenticated else None
    if person:
        g.person = person
    return person
