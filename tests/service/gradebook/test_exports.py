"""The gradebook as a file, from the site and the API."""

import base64

import pytest

from grader.model.errors import BadInput
from grader.service.gradebook import policies
from grader.service.gradebook.exports import export, export_grades
from tests.fixtures.campus import HALF_RIGHT, TINY, grade_queued
from tests.fixtures.gradebook_importers import import_into_canvas, rows_of
from tests.fixtures.importing import api_client, take, with_canvas_ids
from tests.fixtures.layouts import worksheet
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.site import words


def test_unreleased_points_go_to_a_platform_only_on_request_and_scaled(service, week, site, command):
    week.rule(lms_column="Lab (77)", lms_points=100)
    week.upload(week.ada)
    grade_queued(service)
    ines = site.client(week.ines)

    def exported(**options):
        return ines.get("/courses/logic/export/gradebook", query_string={"format": "canvas", **options})

    assert exported().status_code == 409 and "hidden problems of Tiny are not released" in words(exported())
    assert [[row[-1] for row in rows_of(exported(hidden=each).data)] for each in ("yes", "no")] == [
        ["Lab (77)", "100", "100"],
        ["Lab (77)", "100", "50"],
    ]
    (file,) = (
        api_client(site, service, week.ines)
        .get("/api/v1/courses/logic/export?format=canvas&hidden=false")
        .json["files"]
    )
    assert (file["name"], base64.b64decode(file["base64"])) == ("logic-canvas.csv", exported(hidden="no").data)
    assert "Add --hidden or --no-hidden" in command("grades", "export", "logic", "--format", "canvas").stderr
    assert command("grades", "export", "logic", "--format", "canvas", "--hidden").stdout.endswith(",100\n")
    service.now.advance(days=1)
    policies.release_grades(service, week.assignment)
    assert exported().data == exported(hidden="yes").data

    publish_uncompiled(service, "logic", "other", TINY)
    policies.edit_policy(service, policies.course_rules(service, week.course)[1][1], {"due": "2026-09-01"})
    assert rows_of(export_grades(service, "logic"))[1][-3:] == ["", "2", "50"]
    assert rows_of(export_grades(service, "logic", "csv", "tiny"))[1][-2:] == ["2", "100"]


def test_imported_work_goes_back_to_scale_although_no_column_is_named(service, week):
    def exported(name):
        grade_queued(service)
        return export(service, "logic", name, hidden=True).as_one()[1]

    with_canvas_ids(week)
    take(week, {"lovelaceada_7_9001_tiny.pl": HALF_RIGHT})
    assert import_into_canvas(exported("canvas"), {"Tiny": 100}, {}) == {("7", "Tiny"): 50}
    assert rows_of(exported("canvas"))[1][-1] == "2"  # for a column that Canvas has yet to make

    bobs = {"Bob Kowalski_52_assignsubmission_file/tiny.pl": HALF_RIGHT}
    take(week, bobs)
    with pytest.raises(BadInput, match="how many points `Tiny` has in Moodle"):
        exported("moodle")
    take(week, bobs, worksheet((52, "Bob Kowalski", "Zur Bewertung abgegeben", "30. September 2026, 10:15")))
    assert [row[-1] for row in rows_of(exported("moodle"))] == ["Tiny", "5", "5"]
