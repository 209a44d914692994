"""Starting from a shipped assignment, or from one of another course."""

import pytest

from grader import spec
from grader.service.assignments import catalogue, drafts
from grader.service.courses import courses, members
from grader.service.errors import NotFound
from tests.conftest import ROOT, SHIPPED
from tests.fixtures.campus import TINY
from tests.fixtures.publishing import publish_uncompiled


@pytest.fixture
def ines(campus):
    return members.find_member(campus.service, campus.course, campus.ines.id)


def test_every_shipped_assignment_has_a_topic():
    assert sorted(each.slug for each in catalogue.shipped_entries() if each.topic) == [each.name for each in SHIPPED]


def test_a_draft_has_the_whole_folder_and_replaces_nothing(campus, ines):
    publish_uncompiled(campus.service, "logic", "cut", TINY)

    assert [catalogue.draft_from(campus.service, ines, None, "cut") for _ in range(2)] == ["cut-2", "cut-3"]
    assert drafts.open_draft(campus.service, campus.course, "cut-2").files == spec.read_folder(ROOT / "assignments/cut")


def test_only_courses_that_one_teaches_are_offered(campus, ines):
    for slug, role in (("taught", "instructor"), ("assisted", "ta")):
        campus.enrol("Ines Duarte", role, courses.create_course(campus.service, slug, slug, "UTC"))
        publish_uncompiled(campus.service, slug, "colours", TINY)

    own = [(each.course.slug, each.topic) for each in catalogue.list_entries(campus.service, ines) if each.course]

    assert own == [("taught", "warm and cool")]
    assert catalogue.draft_from(campus.service, ines, "taught", "colours") == "colours"
    for source, slug in (("assisted", "colours"), (None, ".."), ("taught", "tiny")):
        with pytest.raises(NotFound):
            catalogue.entry_files(campus.service, ines, source, slug)
