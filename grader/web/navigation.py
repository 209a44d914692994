"""The three bars of links. A view joins one with `@entry`, and is shown to those whom its access rule lets in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from flask import current_app, request, url_for

from grader.web.access import View, may

Bar = Literal["site", "course", "assignment"]


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    is_current: bool


def entry(bar: Bar, label: str, order: int) -> Callable[[View], View]:
    def add(view: View) -> View:
        vars(view)["navigation"] = (bar, order, label)
        return view

    return add


def links(bar: Bar) -> list[Link]:
    views = current_app.view_functions
    entries = sorted((view.navigation, endpoint) for endpoint, view in views.items() if hasattr(view, "navigation"))
    urls = {label: url_for(endpoint) for (its_bar, _, label), endpoint in entries if its_bar == bar and may(endpoint)}
    # A page belongs to the entry with the longest address that begins its own.
    here = request.script_root + request.path
    nearest = max((url for url in urls.values() if here.startswith(url)), key=len, default=None)
    return [Link(label, url, url == nearest) for label, url in urls.items()]
