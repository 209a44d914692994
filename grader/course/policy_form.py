"""A policy as the text of a form or of a command's options."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from grader.course.numbers import parse_decimal, parse_whole
from grader.course.policy import Policy, SectionTimes
from grader.course.times import parse_time, write_time
from grader.model.errors import BadInput
from grader.model.points import number

MOST_DAYS, MOST_ATTEMPTS = 1000, 10_000
_MINUTE = timedelta(minutes=1)


class _Field(NamedTuple):
    label: str
    read: Callable[[str, str], Any]
    """From text that is not empty, and the course's zone."""


def _percent(text: str, most: float) -> float:
    return parse_decimal(text.removesuffix("%"), most)


def _one_of(text: str, *choices: str) -> str:
    if text.lower() not in choices:
        raise BadInput(f"`{text}` is neither `{choices[0]}` nor `{choices[1]}`.")
    return text.lower()


def _heading(text: str) -> str:
    if len(text) > 255 or not text.isprintable():
        raise BadInput("A heading is one line of up to 255 characters.")
    return text


FIELDS = {
    "opens": _Field("Opens", lambda text, zone: parse_time(text, zone, day_at="00:00")),
    "due": _Field("Due", parse_time),
    "closes": _Field("Closes", parse_time),
    "late_penalty": _Field("Late penalty", lambda text, _: _percent(text, 100)),
    "max_grace_days": _Field("Most grace days", lambda text, _: parse_whole(text, MOST_DAYS)),
    "max_attempts": _Field("Attempts", lambda text, _: parse_whole(text, MOST_ATTEMPTS)),
    "cooldown": _Field("Cool-down", lambda text, _: parse_whole(text, 7 * 24 * 60) * _MINUTE),
    "counts": _Field("Attempt that counts", lambda text, _: _one_of(text, "best", "last")),
    "partners": _Field("Partners", lambda text, _: _one_of(text, "yes", "no") == "yes"),
    "weight": _Field("Weight", lambda text, _: _percent(text, 100_000)),
    "droppable": _Field("Can be dropped", lambda text, _: _one_of(text, "yes", "no") == "yes"),
    "release": _Field("Release of grades", parse_time),
    "lms_column": _Field("Column heading", lambda text, _: _heading(text)),
    "lms_points": _Field("Column's points", lambda text, _: parse_decimal(text, 100_000)),
}


def section_field(name: str, section: str) -> str:
    """The name of the field for a section's own `due` or `closes`."""
    return f"{name}:{section}"


def label_of(name: str) -> str:
    field, _, section = name.partition(":")
    return f"{FIELDS[field].label} for {section}" if section else FIELDS[field].label


def read_policy(policy: Policy, texts: Mapping[str, str], zone: str) -> Policy:
    """The policy with the fields that `texts` names changed. Empty text restores a default."""
    changes = {name: _read(name, texts[name], zone) for name in FIELDS if name in texts}
    return replace(policy, **changes, sections=_read_sections(policy, texts, zone))


def _read(name: str, text: str, zone: str) -> Any:
    field = name.partition(":")[0]
    try:
        return FIELDS[field].read(text.strip(), zone) if text.strip() else getattr(Policy(), field)
    except BadInput as error:
        raise BadInput(f"{label_of(name)}: {error}") from None


def _read_sections(policy: Policy, texts: Mapping[str, str], zone: str) -> dict[str, SectionTimes]:
    """A section whose due time is emptied has the assignment's times again."""
    typed: dict[str, dict[str, datetime | None]] = defaultdict(dict)
    for name in texts:
        field, _, section = name.partition(":")
        if field in SectionTimes._fields and section:
            typed[section][field] = _read(name, texts[name], zone)
    sections = dict(policy.sections)
    for section, changes in typed.items():
        old = sections.pop(section, None)
        times = {**(old._asdict() if old else {}), **changes}
        if due := times.get("due"):
            sections[section] = SectionTimes(due, times.get("closes"))
        elif changes.get("closes"):
            raise BadInput(f"Give {section} a due time too, or leave its closing time empty.")
    return dict(sorted(sections.items()))


def write_policy(policy: Policy, zone: str) -> dict[str, str]:
    values = {name: getattr(policy, name) for name in FIELDS}
    for section, times in policy.sections.items():
        values |= {section_field(name, section): time for name, time in times._asdict().items()}
    return {name: _written(value, zone) for name, value in values.items()}


def _written(value: object, zone: str) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case datetime():
            return write_time(value, zone)
        case timedelta():
            return str(value // _MINUTE)
        case float():
            return number(value)
    return str(value)
