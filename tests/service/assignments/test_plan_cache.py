"""Which stored plans are kept."""

from grader import grading, spec
from grader.service.assignments import drafts, plan_cache
from grader.service.assignments.folder_zip import zipped
from grader.service.courses.courses import find_enrolment
from grader.storage.tables.assignments import StoredPlan
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.quick import FILES
from tests.fixtures.service import on_both_databases


@on_both_databases
def test_only_plans_that_nothing_needs_are_deleted(quick, service):
    def edition(name):
        return {**FILES, "solution/quick.py": FILES["solution/quick.py"] + f"# {name}\n".encode()}

    def store(name):
        key = grading.plan_key(spec.load(edition(name), "quick"), service.runner)
        with service.write() as session:
            session.add(StoredPlan(key=key, data=name.encode(), created_at=service.now()))

    for name in ("replaced", "awaited", "current"):
        publish_uncompiled(service, quick.slug, "quick", edition(name))
        store(name)
        if name == "awaited":
            quick.submit("ada")
    ines = quick.person("ines", "instructor")
    with service.read() as session:
        editor = find_enrolment(session, quick.slug, ines.id)
    drafts.upload(service, editor, "a.zip", zipped("good", edition("draft")))
    drafts.upload(service, editor, "b.zip", zipped("broken", {"assignment.yaml": b"["}))
    store("draft")
    store("discarded")
    service.now.advance(hours=2)
    store("new")

    plan_cache.delete_unused(service)
    assert {plan.data for plan in quick.rows(StoredPlan)} == {b"awaited", b"current", b"draft", b"new"}
