"""A submission or an import that was a mistake is kept, and counts for nothing."""

import pytest

from grader.service import audit
from grader.service.errors import Conflict
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.losses import LowersGrades
from grader.service.submissions import setting_aside, similarity
from tests.fixtures.campus import RIGHT, WRONG, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.importing import api_client, take, with_canvas_ids
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words

TINY = "/courses/logic/assignments/tiny"
COPIED = RIGHT + b"".join(b"p%d(X, [X, %d | T]) :- q%d(T), X > %d, \\+ r(X).\n" % ((n,) * 4) for n in range(12))


def test_a_submission_set_aside_uses_no_attempt_and_is_in_nothing(service, week, site):
    week.rule(max_attempts=1)
    mistake, _ = week.upload(week.ada, COPIED), week.upload(week.bob, COPIED)
    grade_queued(service)
    similarity.compare(service, week.assignment, week.ines.id)
    grade_queued(service)
    assert len(similarity.latest(service, week.assignment)[1].pairs) == 1
    with pytest.raises(LowersGrades, match="Ada Lovelace in Tiny, from 2 of 2 to missing"):
        setting_aside.set_aside(service.confirming(None), week.assignment, mistake.id, "Bob's file", week.ines.id)

    ines, ada, page = site.client(week.ines), site.client(week.ada), f"{TINY}/submissions/{mistake.id}"
    Form.on(ines, page, "[action$=set-aside]").send(reason="Bob's file", confirm_losses="any")
    assert (week.grade(week.ada).status, week.grade(week.ada).attempts_used) == ("missing", 0)
    assert b"ada@example.edu,Ada Lovelace,,,,\r\n" in export_grades(service, "logic")
    assert not similarity.latest(service, week.assignment)[1].pairs
    assert "Bob's file" in words(ada.get(page)) and "Bob's file" in words(ada.get(f"{TINY}/"))
    assert "Edit this attempt" not in words(ada.get(page))
    assert ada.get(f"{page}/files/tiny.pl").data == COPIED
    assert (
        f"Set aside submission {mistake.id} of ada" in audit.read_log(service, week.course.id, "", 1).entries[0].summary
    )

    week.upload(week.ada, WRONG)
    Form.on(ines, page, "[action$=restore]").send()
    assert (week.grade(week.ada).points, week.grade(week.ada).attempts_used) == (2, 2)


@on_both_databases
def test_an_import_is_set_aside_whole_and_importing_it_again_makes_no_copies(service, week, site):
    with_canvas_ids(week)
    files = {"lovelaceada_7_9001_tiny.pl": RIGHT, "kowalskibob_103_9002_tiny.pl": RIGHT}
    take(week, files)
    adas, bobs = (week.grade(each).work.attempts[0].id for each in (week.ada, week.bob))
    api, ines = api_client(site, service, week.ines), site.client(week.ines)

    def counting():
        return sorted(each["id"] for each in api.get(f"/api/v1{TINY}/submissions").json["items"])

    assert api.put(f"/api/v1{TINY}/submissions/{bobs}/set-aside", json={"reason": "Not his"}).status_code == 200
    Form.on(ines, f"{TINY}/import", "[action$='1/set-aside']").send(reason="Another lab")
    assert counting() == [] and site.client(week.ada).get(f"{TINY}/submissions/{adas}").status_code == 404
    assert len(api.get(f"/api/v1{TINY}/submissions?set_aside=true").json["items"]) == 2
    assert api.delete(f"/api/v1{TINY}/imports/1/set-aside").json == {"submissions": 1}
    assert counting() == [adas]

    assert api.put(f"/api/v1{TINY}/imports/1/set-aside", json={"reason": "Again"}).json == {"submissions": 1}
    assert take(week, files)[1] == (1, 0) and counting() == [adas]
    assert [(each["id"], each["counting"]) for each in api.get(f"/api/v1{TINY}/imports").json["items"]] == [
        (2, 1),
        (1, 0),
    ]
    with pytest.raises(Conflict, match="not set aside"):
        setting_aside.restore_import(service, week.assignment, 1, None)
