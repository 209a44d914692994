"""What every template can use."""

import hashlib
import re
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta
from functools import cache
from importlib import resources
from typing import Any
from urllib.parse import urlencode

from flask import Flask, request, url_for
from markupsafe import Markup

from grader.course.times import show_time
from grader.intake import media_type
from grader.model.files import Files, is_attachment
from grader.model.report import Finding, Report
from grader.model.wording import counted
from grader.render import html
from grader.web import access, current, navigation
from grader.web.forms.refusals import form_page


def init_app(app: Flask) -> None:
    environment = app.jinja_env
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.filters.update(
        html.FILTERS, when=when, roughly=roughly, counted=counted, media_type=media_type, pair=lambda each: (each, each)
    )
    environment.tests.update(attachment=is_attachment)
    # A feature adds to another's page by putting a template in templates/slots/NAME/.
    included = sorted(environment.list_templates(filter_func=lambda name: name.startswith("slots/")))
    environment.globals.update(
        here=here,
        form_page=form_page,
        report_html=report_html,
        may=access.may,
        is_read_only=access.is_read_only,
        links=navigation.links,
        asset_version=asset_version,
        slot=lambda name: [template for template in included if template.startswith(f"slots/{name}/")],
    )
    environment.globals["ui"] = environment.get_template("macros.html").module


def when(moment: datetime, seconds: bool = False) -> Markup:
    """In the zone of the present course, which it names."""
    shown = show_time(moment, current.course().timezone)
    if seconds:
        shown = re.sub(r"\d\d:\d\d", rf"\g<0>:{moment:%S}", shown, count=1)
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(timespec="seconds"), shown)


def roughly(span: timedelta) -> str:
    """Rounded down, so that nobody believes they have more time than they do."""
    if span >= timedelta(days=2):
        return counted(span.days, "day")
    minutes = span // timedelta(minutes=1)
    return counted(minutes // 60, "hour") if minutes >= 120 else counted(minutes, "minute")


def report_html(
    report: Report | None,
    files: Files,
    comments: Mapping[html.Place, Markup] | None = None,
    under_case: Callable[[Finding], str] | None = None,
) -> Markup:
    return html.fragment(report, files, help_url=url_for("help.explanations"), comments=comments, under_case=under_case)


def here(**changes: Any) -> str:
    """This page's address with some parameters changed. None removes one."""
    return "?" + urlencode({name: value for name, value in (request.args.to_dict() | changes).items() if value})


@cache
def stylesheet() -> str:
    return html.stylesheet() + _static("site.css")


@cache
def asset_version() -> str:
    """Part of the address of the styles and the script, so that browsers can keep them until they change."""
    return hashlib.sha256((stylesheet() + _static("site.js")).encode()).hexdigest()[:10]


def _static(name: str) -> str:
    return (resources.files("grader.web") / "static" / name).read_text(encoding="utf-8")
