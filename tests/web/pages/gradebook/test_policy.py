"""Sections' deadlines, dropped grades and the release, as staff set them on the site and students meet them."""

import pytest

from grader.course.policy import Extension
from grader.course.policy_form import write_policy
from grader.service.courses.term_copy import copy_course
from grader.service.gradebook import extensions, policies
from grader.service.gradebook.grades import class_grades
from grader.storage.tables.courses import Enrolment
from tests.fixtures.campus import RIGHT, grade_queued
from tests.fixtures.forms import Form
from tests.fixtures.site import words
from tests.fixtures.term import COURSE, PROOF, TINY, on_both_databases
from tests.fixtures.uploading import upload_as


def save(term, address=f"{TINY}/policy", field="due", **typed):
    """With any grades that fall confirmed."""
    client = term.site.client(term.ines)
    answer = Form.on(client, address, f"[name={field}]").send(typed, confirm_losses="any")
    return words(client.get(answer.location) if answer.location else answer)


@on_both_databases
def test_a_sections_deadline_holds_for_whoever_is_in_it_now(term):
    def late():
        book = class_grades(term.service, term.course)
        return [book.grade(each.id, term.assignment.id).days_late for each in (term.ada, term.dan)]

    save(term, due="2026-09-30T12:00", late_penalty="10", **{"due:Friday": "2026-10-02T12:00"})
    assert late() == [2, 0]
    assert "Due on Fri 2 Oct 2026, 12:00 CEST, for the section Friday." in term.read(term.dan, TINY)
    extensions.grant(term.service, term.assignment, term.dan.id, Extension(days=1), "Ill")
    assert "Due Sat 3 Oct 2026, 12:00" in term.read(term.tom, f"{TINY}/extensions")
    assert "due for Friday none → 2026-10-02 12:00" in term.log("policy.set")[-1].summary

    with term.service.write() as session:
        session.query(Enrolment).filter_by(person_id=term.ada.id).update({"section": "Friday"})
    assert late() == [0, 0]
    save(term, **{"due:Friday": ""})
    assert late() == [2, 1]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"due:Friday": "2026-10-02"}, "a due time for all other students too"),
        ({"due": "2026-10-01", "due:Fryday": "2026-10-02"}, "did you mean Friday?"),
        ({"due": "2026-10-01", "closes:Friday": "2026-10-02"}, "Give Friday a due time too"),
        ({"due": "2026-10-01", "due:Friday": "2026-10-03", "closes:Friday": "2026-10-02"}, "closing time of Friday"),
    ],
)
def test_a_bad_deadline_for_a_section_names_its_fault(term, typed, cause):
    assert cause in save(term, **typed)


def test_hidden_results_wait_for_a_moved_deadline_and_for_a_students_own(term):
    def seen(person):
        return "/ 2" in term.read(person, term.page_of(person))

    save(term, due="2026-10-02T12:00", release="2026-10-02T13:00")
    assert "moved with the deadline, to Sat 3 Oct 2026, 12:00" in save(term, due="2026-10-03T12:00")
    extensions.grant(term.service, term.assignment, term.bob.id, Extension(days=2), "Ill")
    term.service.now.advance(days=1)
    assert (seen(term.ada), seen(term.bob)) == (False, False)
    term.service.now.advance(days=1)
    assert (seen(term.ada), seen(term.bob)) == (True, False)
    assert "So far: 0 of 1." in term.read(term.bob, f"{COURSE}/grades")
    assert "1 student with a later deadline" in term.read(term.ines, f"{TINY}/policy")
    term.service.now.advance(days=2)
    assert seen(term.bob)


def test_hidden_results_of_a_pair_wait_for_the_later_of_its_deadlines(term):
    term.pair(term.assignment, term.bob, term.eve)
    save(term, due="2026-10-02T12:00", release="2026-10-02T13:00")
    extensions.grant(term.service, term.assignment, term.eve.id, Extension(days=2), "Ill")
    term.service.now.advance(days=2)
    joint = f"{TINY}/submissions/{term.graded(term.eve)}"

    assert "cool/1" not in term.read(term.bob, joint)
    assert "2 students with a later deadline" in term.read(term.ines, f"{TINY}/policy")
    term.service.now.advance(days=1)
    assert "cool/1" in term.read(term.bob, joint)


def test_moving_a_deadline_later_takes_no_grace_day_from_the_work_that_has_it(term):
    def upload(assignment, file, data, **later):
        term.service.now.advance(**later)
        upload_as(term.service, term.eve.id, "logic", assignment, [(file, data)])

    policies.set_grace_days(term.service, term.course, 1)
    save(term, due="2026-10-01T20:00", late_penalty="10")
    save(term, f"{PROOF}/policy", due="2026-10-01T22:30", late_penalty="10")
    upload("tiny", "tiny.pl", b"warm(green).\n", hours=7)
    upload("proof", "proof.pdf", b"%PDF-1.4\n% Late.\n", hours=2)
    upload("tiny", "tiny.pl", RIGHT, hours=11)
    grade_queued(term.service)
    assert "No grade changed." in save(term, due="2026-10-01T23:59")
    assert (term.grade(term.eve).points, term.grade(term.eve, term.proof).grace_days) == (2, 0)


def test_the_lowest_grade_is_dropped_unless_its_policy_forbids_it(term):
    save(term, f"{PROOF}/policy", due="2026-09-30T12:00")
    save(term, f"{COURSE}/settings", "drop_lowest", drop_lowest="1")
    assert "A proof (missing): 0 ÷ 3 is dropped" in term.read(term.dan, f"{COURSE}/grades")
    assert "dropped missing" in term.read(term.tom, f"{COURSE}/gradebook")
    save(term, f"{PROOF}/policy", droppable="no")
    page = term.read(term.dan, f"{COURSE}/grades")
    assert "0 ÷ 3 × weight 3" in page and "Never dropped: A proof." in page


def test_a_copy_has_these_rules_and_no_release_before_its_deadlines(term):
    save(term, due="2026-10-05T12:00", droppable="no", **{"due:Friday": "2026-10-09T12:00"})
    term.release()
    policies.edit_course(term.service, term.course, drop_lowest=2)
    rules, _ = policies.course_rules(term.service, copy_course(term.service, "logic", "next", "Next", "2027-04-05"))
    texts = write_policy(next(iter(rules.assignments.values())).policy, rules.zone)
    assert (rules.drop_lowest, texts["droppable"], texts["due"]) == (2, "no", "2027-04-05 12:00")
    assert texts["due:Friday"] == texts["release"] == "2027-04-09 12:00"


def test_commands_set_a_sections_deadline_extra_credit_and_dropped_grades(term, grader, monkeypatch):
    def total():
        return class_grades(term.service, term.course).total(term.dan.id)

    monkeypatch.setattr("grader.wiring.assembly.open_service", lambda **_: term.service)
    grader("policy", "set", "logic", "tiny", "--due", "2026-10-02", "--late-penalty", 20)
    grader("policy", "set", "logic", "tiny", "--section", "Friday", "--due", "2026-09-30", "--may-lower")
    assert (term.grade(term.ada).points, total()) == (2, 50)

    override = "grades", "override", "logic", "proof", term.dan.login, 3.3, "--reason", "Neat", "--by", term.tom.login
    assert "must be given as extra credit" in grader(*override).stderr
    grader(*override, "--extra-credit")
    assert total() == 86
    grader("policy", "drop-lowest", "logic", 1)
    assert total() == 110
