"""Shows a refused form again on its own page, with what was typed and the error."""

import re
from collections.abc import Iterator
from contextvars import Context
from urllib.parse import unquote, urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from flask import current_app, g, render_template, request
from markupsafe import Markup
from werkzeug import Response
from werkzeug.datastructures import MultiDict
from werkzeug.exceptions import HTTPException
from werkzeug.test import EnvironBuilder
from werkzeug.urls import iri_to_uri

from grader.web import concurrency
from grader.web.forms.repeats import KEY

PAGE, SECRET = "form_page", "form_secret"
OWN_FIELDS = ("csrf_token", KEY, PAGE, SECRET)
"""The hidden fields that the macros add. `SECRET` names a field that holds a password."""
_TYPED = "textarea[name], select[name], input[name]:not([type=hidden])"
_ADDRESSES = ("href", "src", "action", "data-poll")


def form_page() -> str:
    """The address of the page that is being rendered. One that answers a form stands in for that form's page."""
    own = "/" + request.url.removeprefix(request.host_url)
    return _sent().get(PAGE, own) if request.method == "POST" else own


def page_with_refusal(message: str, details: Markup | None, *, renew_hidden: bool) -> Response | None:
    """None if the request came from no page, or its page cannot be shown any more.

    Hidden fields come back as they were sent, so that a stale form stays stale, unless `renew_hidden` is set.
    """
    sent = _sent()
    address = sent.get(PAGE) or _own_referrer()
    if not address or not re.fullmatch(r"/(?!/)[^\\\x00-\x1f]*", address) or not _is_from_this_site():
        return None
    response = _get(address)
    if response.status_code != 200 or response.mimetype != "text/html":
        return None
    page = _parse(response.get_data(as_text=True))
    if page.main is None or page.title is None:
        return None
    _make_absolute(page, address)
    form = max(_forms_to_here(page), key=lambda form: _likeness(form, sent), default=None)
    if form is None and request.method == "GET":
        return None
    notice = _parse(
        render_template(
            "refusal.html", message=message, details=details, page=address, has_form=bool(form), lost=typed_texts()
        )
    ).div
    assert notice is not None
    if form is None:
        _place_above_content(page.main, notice)
    else:
        _fill(form, sent, renew_hidden)
        _place_in_form(page.main, form, notice, _pressed_button(form, sent) if details else None)
    page.title.insert(0, "Error: ")
    response.set_data(str(page))
    return response


def typed_texts() -> list[str]:
    """What is long enough to be worth copying, for when its form cannot be shown."""
    if PAGE not in _sent() or not _is_from_this_site():
        return []
    left_out = {*OWN_FIELDS, *_sent().getlist(SECRET)}
    return [text for name, text in _sent().items(multi=True) if name not in left_out and len(text.split()) > 1]


def _is_from_this_site() -> bool:
    """Another site must not get its words into our forms."""
    return bool(g.get("csrf_valid") or request.headers.get("Sec-Fetch-Site") == "same-origin" or _own_referrer())


def _sent() -> MultiDict[str, str]:
    if request.method == "GET":
        return request.args
    try:
        return request.form
    except HTTPException:
        return MultiDict()


def _own_referrer() -> str | None:
    root = request.host_url
    return "/" + request.referrer.removeprefix(root) if (request.referrer or "").startswith(root) else None


def _get(address: str) -> Response:
    """A page of this site, as the sender sees it now."""
    path, _, query = address.removeprefix(request.script_root).partition("?")
    environ = EnvironBuilder(
        path,
        request.root_url,
        iri_to_uri(f"?{query}")[1:],
        headers=[("Cookie", request.headers.get("Cookie", ""))],
    ).get_environ()
    environ["REMOTE_ADDR"] = request.remote_addr or ""
    concurrency.release_slots()
    # In this request's context, the page would share its `g`.
    return Context().run(Response.from_app, current_app.wsgi_app, environ, True)


def _parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser", preserve_whitespace_tags={"html", "textarea"})


def _make_absolute(page: BeautifulSoup, address: str) -> None:
    """The browser will take the page to be at the address that the form was sent to."""
    for form in page.select("form:not([action])"):
        form["action"] = address
    for name in _ADDRESSES:
        for tag in page.select(f"[{name}]:not([{name}^='#'], [{name}^='/'], [{name}*='//'])"):
            tag[name] = urljoin(address, str(tag[name]))


def _forms_to_here(page: BeautifulSoup) -> Iterator[Tag]:
    for form in page.select("form"):
        actions = [form["action"], *(button["formaction"] for button in form.select("[formaction]"))]
        paths = {unquote(urlsplit(str(action)).path) for action in actions}
        if str(form.get("method", "get")).upper() == request.method and request.script_root + request.path in paths:
            yield form


def _likeness(form: Tag, sent: MultiDict[str, str]) -> int:
    """Tells apart the forms of one page that go to the same address."""
    names = {str(field["name"]) for field in form.select("[name]")}
    same = sum(field.get("value", "") in sent.getlist(str(field["name"])) for field in form.select("[type=hidden]"))
    return same - len(names.symmetric_difference(sent))


def _fill(form: Tag, sent: MultiDict[str, str], renew_hidden: bool) -> None:
    if not sent:
        return
    unused = {name: iter(values) for name, values in sent.lists()}
    for field in form.select("textarea[name], select[name], input[name]"):
        name, kind = str(field["name"]), field.get("type", field.name)
        if kind in ("checkbox", "radio"):
            _set_flag(field, "checked", field.get("value", "on") in sent.getlist(name))
        elif kind == "select":
            for option in field.select("option"):
                _set_flag(option, "selected", option.get("value", option.text) in sent.getlist(name))
        elif (value := next(unused.get(name, iter(())), None)) is None or kind in ("password", "file"):
            continue
        elif kind == "textarea":
            # A browser drops the first line end.
            field.string = "\n" + value
        elif kind != "hidden" or not (renew_hidden or name in OWN_FIELDS):
            field["value"] = value


def _set_flag(tag: Tag, flag: str, on: bool) -> None:
    tag.attrs.pop(flag, None)
    if on:
        tag[flag] = ""


def _pressed_button(form: Tag, sent: MultiDict[str, str]) -> Tag | None:
    named = (each for each in form.select("button[name]") if each.get("value", "") in sent.getlist(str(each["name"])))
    return next(named, None) or form.select_one("button:not([name], [type=button])")


def _place_in_form(main: Tag, form: Tag, notice: Tag, button: Tag | None) -> None:
    if button:
        notice.append(_parse(str(button)))
    if not form.select(_TYPED):
        # A lone button may stand in a table's cell, which has no room.
        form["id"] = form.get("id") or "refused"
        for field in notice.select("input, select, textarea, button"):
            field["form"] = form["id"]
        notice["data-form"] = form["id"]
        _place_above_content(main, notice)
        return
    form.insert(0, notice)
    for closed in form.find_parents("details"):
        closed["open"] = ""


def _place_above_content(main: Tag, notice: Tag) -> None:
    if above := main.select(":scope > :is(.heading, .tabs)"):
        above[-1].insert_after(notice)
    else:
        main.insert(0, notice)
