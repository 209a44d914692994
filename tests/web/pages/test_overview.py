from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from grader.course.policy import Extension
from grader.service.dashboard.overview import MOST_BARS, over_time, spread
from grader.service.gradebook import extensions
from tests.fixtures.site import soup
from tests.fixtures.term import COURSE, TINY, on_both_databases

OVERVIEW = f"{TINY}/overview"
BERLIN = ZoneInfo("Europe/Berlin")


def figures(term):
    cards = soup(term.get(term.tom, OVERVIEW)).select(".figures > div")
    return {card.dt.get_text(): " ".join(card.dd.get_text().split()) for card in cards}


@on_both_databases
def test_an_assignment_at_a_glance(term):
    assert figures(term) == {
        "Submitted": "4 of 5",
        "Mean": "1.06 / 2",
        "Median": "1.13 / 2",
        "Uploads": "5",
        "In the queue": "0",
    }
    assert term.rows(term.tom, OVERVIEW, "Submitted, by section") == [
        ["Friday", "", "2 of 3", "1.13"],
        ["Monday", "", "2 of 2", "1"],
    ]
    assert [(name, passed) for name, _, passed in term.rows(term.tom, OVERVIEW, "Pass rates")] == [
        ("warm", "1 of 4"),
        ("warm(+Colour)", "1 of 4"),
        ("warm(-Colour)", "1 of 4"),
        ("cool", "3 of 4"),
        ("cool(+Colour)", "3 of 4"),
        ("cool(-Colour)", "3 of 4"),
    ]


def test_each_chart_has_its_table(term):
    charts = soup(term.get(term.tom, OVERVIEW)).select(".chart")

    assert len(charts) == 2
    for chart in charts:
        table = [f"{row.th.get_text()}: {row.td.get_text()}" for row in chart.find_next("tbody").select("tr")]
        assert [bar.get_text() for bar in chart.select("rect")] == table
    assert {"0%+: 1", "50%+: 1", "60%+: 1", "100%: 1"} < {bar.get_text() for bar in charts[0].select("rect")}


def test_a_waiting_upload_is_in_the_queue_and_an_excused_student_is_not_expected(term):
    term.submit(term.eve)
    extensions.grant(term.service, term.assignment, term.bob.id, Extension(excused=True), "Ill", actor_id=term.ines.id)

    assert figures(term).items() >= {("Submitted", "4 of 4"), ("Mean", "1.42 / 2"), ("In the queue", "1")}
    assert "4 of 4" in term.read(term.tom, f"{COURSE}/")


def test_only_full_marks_are_in_the_last_column():
    assert [count for _, count in spread([0, 0.29, 0.3, 2.99, 3], 3)] == [2, 1, 0, 0, 0, 0, 0, 0, 0, 1, 1]


def test_uploads_are_counted_by_the_courses_days_also_across_a_change_of_clocks():
    moments = [datetime(2026, 10, day, 22, 30, tzinfo=UTC) for day in (23, 25, 26)]

    assert over_time(moments, BERLIN) == ("Day", [("24 Oct", 1), ("25 Oct", 1), ("26 Oct", 1)])


def test_a_year_of_uploads_still_fits_a_chart():
    start = datetime(2026, 1, 1, tzinfo=UTC)

    _, bars = over_time([start + timedelta(days=day) for day in range(365)], BERLIN)

    assert len(bars) <= MOST_BARS and sum(count for _, count in bars) == 365
