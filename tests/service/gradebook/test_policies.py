"""The policy through the service, with real grading."""

from datetime import timedelta

import pytest
from sqlalchemy import event, update

from grader.course.policy import Extension
from grader.course.times import show_time
from grader.model.errors import BadInput
from grader.service.assignments import versions
from grader.service.assignments.versions import load_version
from grader.service.audit import read_log
from grader.service.courses.roster_import import list_roster
from grader.service.courses.term_copy import copy_course
from grader.service.errors import Conflict, NotFound
from grader.service.gradebook import extensions, policies
from grader.service.gradebook.exports import export_grades
from grader.service.gradebook.losses import LowersGrades
from grader.service.submissions import uploads
from grader.storage.tables.assignments import Assignment
from tests.fixtures.campus import HALF_RIGHT, TINY, grade_queued
from tests.fixtures.service import on_both_databases


@on_both_databases
def test_arrival_decides_lateness_and_every_change_of_rules_is_followed(service, week):
    week.rule()
    week.upload(week.ada)
    service.now.advance(days=2)
    week.upload(week.bob)
    service.now.advance(days=5)
    grade_queued(service)

    def shown():
        """The class's gradebook remembers; a single student's and the export must agree with it."""
        points = [week.book().grade(each.id, week.assignment.id).points for each in (week.ada, week.bob)]
        assert points == [week.grade(each).points for each in (week.ada, week.bob)]
        assert points == [float(row.split(",")[4]) for row in export_grades(service, "logic").decode().splitlines()[1:]]
        return points

    assert shown() == [2, 1.6]
    assert str(policies.set_grace_days(service, week.course, 1)) == "1 grade rose and 0 fell."
    assert shown() == [2, 1.8]
    extensions.grant(service, week.assignment, week.bob.id, Extension(days=2), "Ill")
    assert (shown(), week.book().grace_days_left(week.bob.id)) == ([2, 2], 1)

    earlier = {"due": "2026-09-29 20:00"}
    with pytest.raises(LowersGrades, match=r"lower 2 grades.*\n  Ada Lovelace in Tiny, from 2 of 2 to 1\.8 of 2"):
        policies.edit_policy(service.confirming(None), week.assignment, earlier)
    assert shown() == [2, 2]
    policies.edit_policy(service, week.assignment, earlier, actor_id=week.ines.id)
    assert shown() == [1.8, 1.8]
    newest = read_log(service, week.course.id, "", 1).entries[0]
    assert newest.summary == "Changed the policy of tiny: due 2026-10-01 15:00 → 2026-09-29 20:00"


def test_a_costly_upload_waits_for_consent_and_a_refused_one_uses_nothing(service, week):
    week.rule(grace=1, max_attempts=1, closes=week.due + timedelta(days=1))
    service.now.advance(hours=2)
    with pytest.raises(uploads.ConfirmationNeeded, match="spends 1 grace day"):
        week.upload(week.ada, warned=False)
    with pytest.raises(BadInput, match="empty"):
        week.upload(week.ada, b"")
    assert week.grade(week.ada).status == "missing"
    week.upload(week.ada)
    with pytest.raises(Conflict, match="no attempts left"):
        week.upload(week.ada)
    service.now.advance(days=1)
    with pytest.raises(Conflict, match="closed on Fri 2 Oct 2026, 15:00 CEST"):
        week.upload(week.bob)
    assert week.upload(week.tom)


def test_hidden_points_wait_for_the_release(service, week):
    week.upload(week.ada, HALF_RIGHT)
    grade_queued(service)
    before = week.grade(week.ada, as_student=True)
    assert (before.points, before.max_points, week.grade(week.ada).max_points) == (1, 1, 2)
    assert policies.release_audience(service, week.assignment).can_upload == 2
    policies.release_grades(service, week.assignment)
    assert week.grade(week.ada, as_student=True) == week.grade(week.ada)


@on_both_databases
def test_allowances_go_to_all_or_none_and_can_be_taken_back(service, week):
    both, excusal = ["Ada@example.edu", "bob@example.edu"], Extension(excused=True)
    with pytest.raises(NotFound, match=r"tom@example\.edu"):
        extensions.grant_to(service, week.assignment, [*both, "tom@example.edu"], excusal, "Trip")
    with pytest.raises(BadInput, match="reason"):
        extensions.grant_to(service, week.assignment, both, excusal, " ")
    with pytest.raises(BadInput, match="from 0 to"):
        extensions.grant_to(service, week.assignment, both, Extension(days=-1), "Trip")
    assert not extensions.list_granted(service, week.course.id)
    extensions.grant_to(service, week.assignment, both, excusal, "Trip")
    extensions.grant(service, week.assignment, week.bob.id, Extension(), "")
    assert [week.grade(each).status for each in (week.ada, week.bob)] == ["excused", "missing"]
    assert [each.person.name for each in extensions.list_granted(service, week.course.id)] == ["Ada Lovelace"]


@on_both_databases
def test_a_copy_keeps_times_of_day_across_a_change_of_clocks_and_nothing_of_students(service, week):
    week.rule(grace=3, opens=week.due - timedelta(days=7), max_attempts=4, partners=True, lms_column="HW (1)")
    week.upload(week.ada)
    with pytest.raises(BadInput, match="which date"):
        copy_course(service, "logic", "spring", "Spring", "")
    copy = copy_course(service, "logic", "spring", "Spring", "1 April 2027")
    rules, (assignment,) = policies.course_rules(service, copy)
    policy = rules.assignments[assignment.id].policy
    times = [show_time(each, rules.zone) for each in (policy.opens, policy.due)]
    assert times == ["Thu 25 Mar 2027, 15:00 CET", "Thu 1 Apr 2027, 15:00 CEST"]
    assert (rules.grace_days, policy.max_attempts, policy.partners, policy.lms_column) == (3, 4, True, None)
    assert [(each.person.name, each.role) for each in list_roster(service, "spring")] == [("Ines Duarte", "instructor")]
    with service.read() as session:
        assert load_version(session, assignment.version).statement == TINY["README.md"].decode()
    with pytest.raises(Conflict, match="already a course"):
        copy_course(service, "logic", "spring", "Spring", "1 April 2027")


def test_the_statements_of_an_export_do_not_grow_with_the_class(service, week):
    statements = []
    event.listen(service.database.engine, "before_cursor_execute", lambda *_: statements.append(1))

    def counted():
        statements.clear()
        export_grades(service, "logic")
        return len(statements)

    few = counted()
    for number in range(10):
        week.upload(week.enrol(f"Student{number} Example"))
    assert counted() == few


def test_publishing_keeps_the_policy_valid(campus):
    service, now = campus.service, campus.service.now()
    policies.edit_policy(service, campus.assignment, {"opens": "2026-10-05", "closes": "2026-10-09"})
    with pytest.raises(BadInput, match="opening time must come before"):
        versions.publish(service, "logic", "tiny", TINY, due_at=now)
    with pytest.raises(BadInput, match="opening time must come before"), service.write() as session:
        loaded = load_version(session, campus.assignment.version)
        versions.make_current(session, now, campus.course.id, TINY, loaded, due_at=now, actor_id=None)
    due = now + timedelta(days=20)
    versions.publish(service, "logic", "tiny", TINY, due_at=due)
    policies.release_grades(service, campus.assignment)
    policy = policies.current_policy(service, campus.assignment)
    assert (policy.due, policy.closes, policy.release) == (due, due, now)


def test_a_contradictory_policy_from_an_earlier_release_is_not_copied(campus):
    policies.edit_policy(campus.service, campus.assignment, {"opens": "2026-10-05"})
    with campus.service.write() as session:
        session.execute(update(Assignment).values(due_at=campus.service.now()))
    with pytest.raises(BadInput, match=r"policy of tiny cannot be copied\. The opening time"):
        copy_course(campus.service, "logic", "again", "Again", "2027-10-01")
