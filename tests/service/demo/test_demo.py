import re

import pytest
from sqlalchemy import func, select

from grader.service.accounts import passwords
from grader.service.courses import courses
from grader.service.demo import load_demo
from grader.storage.tables.courses import Course
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Submission
from tests.fixtures.campus import grade_queued
from tests.fixtures.site import soup, words

DEMO = "/courses/logic-demo"


def signed_in(service, site, said, role):
    login, password = (re.search(rf"{word} +(\S+)", said.partition("Sign in as")[2])[1] for word in (role, "password"))
    return site.client(passwords.authenticate(service, login, password))


def test_the_demo_is_added_once_beside_other_courses_and_its_student_can_upload_in_time(service, new_site):
    courses.create_course(service, "logic-demo", "A real course", "UTC")

    said = load_demo(service)

    assert load_demo(service) == said
    with service.read() as session:
        assert session.scalars(select(Course.slug).order_by(Course.id)).all() == ["logic-demo", "logic-demo-2"]
        waiting = session.scalar(select(func.count(Job.id)).filter_by(kind="grade", state="queued"))
        assert session.scalar(select(func.count(Submission.id))) == waiting > 100
    student = signed_in(service, new_site(service), said, "student")
    for name in ("family", "lists", "hanoi"):
        page = soup(student.get(f"{DEMO}-2/assignments/{name}/"))
        assert page.select(".drop") and not page.select("[name=accepted]")


@pytest.mark.exhaustive
def test_the_graded_demo_is_lived_in(service, new_site):
    said = load_demo(service)
    grade_queued(service)

    ta = signed_in(service, new_site(service), said, "TA")
    assert "1 request for a regrade" in words(ta.get(f"{DEMO}/"))
    for name in ("family", "lists"):
        assert "1 comment" in words(ta.get(f"{DEMO}/assignments/{name}/mistakes"))
    assert {"marked", "to mark"} == {
        each.text for each in soup(ta.get(f"{DEMO}/assignments/resolution/marking")).select(".badge")
    }
    for status in ("late", "overridden", "excused", "missing"):
        assert soup(ta.get(f"{DEMO}/gradebook?status={status}")).select("tbody tr"), status
