"""The gradebook as a file, from the site and the API."""

import base64

from grader.service.gradebook import policies
from grader.service.gradebook.exports import export_grades
from tests.fixtures.campus import TINY, grade_queued
from tests.fixtures.gradebook_importers import rows_of
from tests.fixtures.importing import api_client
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
