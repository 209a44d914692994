"""Times as a course reads them: in its own zone, with calendar days."""

import re
from bisect import bisect_left
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo, available_timezones

from dateutil import parser

from grader.model.errors import BadInput
from grader.model.wording import closest

_EXAMPLE = "2026-10-31 20:00"
_SPELLINGS = [
    (r"(?i)\b(12(:00)? )?noon\b", "12:00"),
    (r"(?i)(?<![\d.:])(\d{1,2})[.h](\d\d)(?=\s*([ap]\.?m\.?)?$)", r"\1:\2"),
    (r"(?i)\b([ap])\.m\.?", r"\1m"),
    (r"(?i)\b(UTC|GMT)(?=[+-])", ""),  # dateutil reads UTC+2 as POSIX does: two hours behind
]


def zone_named(name: str) -> ZoneInfo:
    """The zone with this IANA name, in any letter case."""
    names = {known.lower(): known for known in available_timezones() - {"localtime", "Factory"}}
    wanted = name.strip().lower().replace(" ", "_")
    if wanted in names:
        return ZoneInfo(names[wanted])
    close = next((key for key in sorted(names) if key.endswith(f"/{wanted}")), None) or closest(wanted, names)
    remedy = f"did you mean `{names[close]}`?" if close else "name one such as `America/New_York`."
    raise BadInput(f"There is no time zone `{name}`; {remedy}")


def show_time(moment: datetime, zone: str) -> str:
    """As in `Sat 31 Oct 2026, 20:00 EDT`."""
    return moment.astimezone(ZoneInfo(zone)).strftime("%a %-d %b %Y, %H:%M %Z")


def write_time(moment: datetime, zone: str) -> str:
    """The plainest text that `parse_time` reads as this moment."""
    local = moment.astimezone(ZoneInfo(zone))
    text = local.strftime("%Y-%m-%d %H:%M:%S").removesuffix(":00")
    return text + local.strftime(" %z") if len(_readings(local.replace(tzinfo=None), zone)) > 1 else text


def parse_time(text: str, zone: str, *, day_at: str = "23:59") -> datetime:
    """The moment, in UTC, that `text` names in a zone. A date alone means `day_at` on it. Nothing is guessed."""
    written, label = _read(text, day_at)
    if written.tzinfo:
        return written.astimezone(UTC)
    readings = _readings(written, zone)
    if not readings:
        raise BadInput(f"`{text}` does not exist in {zone}: the clocks go forward then. Choose another time.")
    choices = " or ".join(f"`{reading:%Y-%m-%d %H:%M %z}`" for reading in readings)
    if label and not (readings := [reading for reading in readings if reading.tzname() == label]):
        raise BadInput(f"`{text}`: {zone} is not on {label} then. Leave the zone out, or write {choices}.")
    if len(readings) > 1:
        raise BadInput(f"`{text}` happens twice in {zone}: the clocks go back then. Write {choices}.")
    return readings[0].astimezone(UTC)


@lru_cache(1024)  # a whole class asks about the same few deadlines
def add_days(moment: datetime, days: int, zone: str) -> datetime:
    """The same time of day, so many calendar days on. Of a time that the clocks repeat, the later one.

    A later `moment` never gives an earlier result. So a time that the clocks skip gives the moment at which they do,
    and a moment in the second pass of a repeated hour counts as the end of that hour.
    """
    if not days:
        return moment
    local = moment.astimezone(ZoneInfo(zone))
    if local.fold:
        first = local.replace(fold=0).astimezone(UTC)
        local = (_change_of_clocks(first, moment, zone) + (moment - first)).astimezone(ZoneInfo(zone))
    later = local + timedelta(days=days)
    first, second = (later.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
    return second if first <= second else _change_of_clocks(second, first, zone)


def _change_of_clocks(before: datetime, after: datetime, zone: str) -> datetime:
    def offset(seconds: int) -> timedelta | None:
        return (before + timedelta(seconds=seconds)).astimezone(ZoneInfo(zone)).utcoffset()

    span = range(int((after - before).total_seconds()))
    return before + timedelta(seconds=bisect_left(span, True, key=lambda seconds: offset(seconds) != offset(0)))


def days_after(moment: datetime, deadline: datetime, zone: str) -> int:
    """How many calendar days, begun or whole, `moment` lies after a deadline."""
    if moment <= deadline:
        return 0
    days = max(1, (moment - deadline).days - 1)
    while add_days(deadline, days, zone) < moment:
        days += 1
    return days


def _read(text: str, day_at: str) -> tuple[datetime, str | None]:
    """The date and time as written, with their offset if they have one, and any abbreviation of a zone."""
    plain = " ".join(text.split())
    for spelling, replacement in _SPELLINGS:
        plain = re.sub(spelling, replacement, plain)
    plain, end_of_day = re.subn(r"(?<![\d:])24:00(:00)?", "00:00", plain)
    labels: list[str | None] = []

    def offset_of(label: str | None, seconds: int | None) -> tzinfo | None:
        labels.append(label)
        return None if seconds is None else timezone(timedelta(seconds=seconds))

    def parse(default: str, *, day_first: bool) -> datetime:
        return parser.parse(plain, default=datetime.fromisoformat(default), dayfirst=day_first, tzinfos=offset_of)

    try:
        # What differs between two defaults was not written.
        written, other = parse("2000-01-01", day_first=False), parse("2004-03-02 23:59", day_first=False)
        swapped = written if re.match(r"\D*\d{4}", plain) else parse("2000-01-01", day_first=True)
    except (ValueError, OverflowError) as error:
        raise BadInput(f"`{text}` is not a date and time. Write it as `{_EXAMPLE}`.") from error
    if written.date() != other.date() or str(written.year) not in plain or not 1970 < written.year < 2200:
        raise BadInput(f"`{text}` needs a day, a month and a year of four digits. Write it as `{_EXAMPLE}`.")
    if written.date() != swapped.date():
        raise BadInput(f"`{text}` could be {written:%-d %B} or {swapped:%-d %B}. Write it as `{_EXAMPLE}`.")
    if written.hour != other.hour:
        written = parse(f"2000-01-01 {day_at}", day_first=False)
    return written + timedelta(days=end_of_day), labels[0]


def _readings(wall: datetime, zone: str) -> list[datetime]:
    """The moments at which the zone's clocks show this time: none, one or two."""
    moments = {wall.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1)}
    shown = (moment.astimezone(ZoneInfo(zone)) for moment in sorted(moments))
    return [local for local in shown if local.replace(tzinfo=None) == wall]
