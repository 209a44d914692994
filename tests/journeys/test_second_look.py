"""An idle worker finds a slip behind full marks, and an instructor takes it as far as a regrade."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from grader.service.accounts import people
from grader.service.assignments import versions
from grader.service.courses import courses
from grader.wiring.assembly import open_service
from grader.wiring.settings import Settings
from tests.fixtures.rare_slip import SLIP, SUMS
from tests.fixtures.server import Server, eventually
from tests.fixtures.site import Site, assert_accessible
from tests.fixtures.uploading import upload_as


@pytest.mark.exhaustive
def test_a_found_case_leads_to_the_preview_of_a_regrade(tmp_path, new_page):
    with Server(tmp_path / "data", GRADER_SECOND_LOOK_SECONDS="600") as server:
        service = open_service(Settings(data=server.data), sandbox=True)
        with closing(service.database):
            course = courses.create_course(service, "logic", "Logic", "UTC")
            versions.publish(service, "logic", "sums", SUMS)
            with service.write() as session:
                ada, ines = (
                    people.enrol(session, service.now(), course, f"{name.lower()}@example.edu", name, role).person
                    for name, role in {"Ada": "student", "Ines": "instructor"}.items()
                )
            upload_as(service, ada.id, "logic", "sums", [("sum.pl", SLIP)])
            cookie = Site(service).cookie(ines)

        page = new_page(server.url)
        page.context.add_cookies([{"name": "steadfast", "value": cookie, "url": server.url}])
        found = page.get_by_role("link", name="1 program with full marks fails this case")
        eventually(lambda: page.goto("/courses/logic/assignments/sums/overview") and found.count(), pause=2)
        assert_accessible(page)
        found.click()
        expect(page.locator(".finding").first).to_contain_text("sum([19, 28], Sum)")
        assert_accessible(page)
        page.get_by_role("button", name="Add the case to a draft").click()
        page.get_by_role("button", name="Publish").click()
        page.get_by_role("link", name="Regrade earlier work").click()
        page.get_by_role("button", name="Preview a regrade").click()
        expect(page.get_by_role("row", name="Ada")).to_contain_text("sum([19, 28], Sum)")
