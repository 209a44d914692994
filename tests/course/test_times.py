from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.times import add_days, days_after, parse_time, show_time, write_time, zone_named
from grader.model.errors import BadInput

ZONE = "America/New_York"
ZONES = st.sampled_from([ZONE, "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Asia/Kolkata"])
MOMENTS = st.integers(0, 366 * 48).map(lambda halves: datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=30 * halves))


@pytest.mark.parametrize(
    "text",
    [
        "2026-10-31 20:00",
        " 2026-10-31T20:00:00 ",
        "2026/10/31 8pm",
        "10/31/2026 8:00 p.m.",
        "31.10.2026 20.00",
        "31/10/2026 20h00",
        "October 31st, 2026 at 8:00\u202fPM",
        "Sat 31 Oct 2026, 20:00 EDT",
        "2026-11-01T00:00Z",
        "2026-10-31 24:00 UTC",
        "2026-11-01 02:00 UTC+2",
        "2026-10-31 17:00 -0700",
    ],
)
def test_spellings(text):
    assert parse_time(text, ZONE) == datetime(2026, 11, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2026-03-04", "Wed 4 Mar 2026, 23:59 EST"),
        ("31.10.2026", "Sat 31 Oct 2026, 23:59 EDT"),
        ("4 March 2026 noon", "Wed 4 Mar 2026, 12:00 EST"),
        ("2026-11-01 01:30 EST", "Sun 1 Nov 2026, 01:30 EST"),
        ("2026-11-01 01:30 EDT", "Sun 1 Nov 2026, 01:30 EDT"),
    ],
)
def test_times_are_shown_with_their_zone(text, shown):
    assert show_time(parse_time(text, ZONE), ZONE) == shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2026-03-08 02:30", "does not exist"),
        ("2026-11-01 01:30", "happens twice.*-0400.*-0500"),
        ("01/02/2026 20:00", "2 January or 1 February"),
        ("31 October 20:00", "year"),
        ("31/10/26 20:00", "four digits"),
        ("2026-10-31 20:00 CET", "not on CET"),
        ("2026-02-30 20:00", "not a date"),
        ("2026-10-31 midnight", "not a date"),
        ("", "not a date"),
    ],
)
def test_nothing_is_guessed(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_time(text, ZONE)


def test_zone_names():
    assert zone_named("america/new york").key == ZONE
    with pytest.raises(BadInput, match="Europe/Berlin"):
        zone_named("Berlin")


def test_a_day_across_a_change_of_clocks_has_25_hours():
    due = parse_time("2026-10-31 20:00", ZONE)
    assert add_days(due, 1, ZONE) - due == timedelta(hours=25)
    assert [days_after(due + timedelta(hours=hours), due, ZONE) for hours in (0, 0.001, 25, 25.001)] == [0, 1, 1, 2]


@settings(derandomize=True, deadline=None)
@given(MOMENTS, ZONES, st.integers(1, 300))
def test_a_day_ends_exactly_where_the_next_begins(due, zone, days):
    end = add_days(due, days, zone)
    assert (days_after(end, due, zone), days_after(end + timedelta(seconds=1), due, zone)) == (days, days + 1)
    assert parse_time(write_time(due, zone), zone) == due


@pytest.mark.parametrize("zone", [ZONE, "Australia/Lord_Howe", "America/Santiago"])
def test_a_later_deadline_never_ends_a_late_day_earlier_when_the_clocks_change(zone):
    days = (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=day) for day in range(365))
    changes = [day for day in days if add_days(day, 1, zone) - day != timedelta(days=1)]
    assert len(changes) == 2
    for day in changes:
        ends = [add_days(day + timedelta(minutes=20 * step), 1, zone) for step in range(-72, 144)]
        assert ends == sorted(ends)
