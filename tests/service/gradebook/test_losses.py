"""Every action that lowers a grade needs the one confirmation."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import update

from grader.course.policy import Extension, Policy
from grader.service import audit
from grader.service.assignments import drafts, versions
from grader.service.courses import partners
from grader.service.courses.members import find_member
from grader.service.gradebook import extensions, overrides, policies
from grader.service.gradebook.losses import LowersGrades
from grader.service.regrades import apply_and_undo, regrades
from grader.service.submissions.uploads import add_submission
from grader.storage.tables.submissions import Submission
from tests.fixtures.campus import TINY, WRONG, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.term import on_both_databases


def refusal(term, action, confirmed=None):
    with pytest.raises(LowersGrades) as raised:
        action(term.service.confirming(confirmed))
    return raised.value


def confirmed(term, action):
    """What the action asks about. It changes nothing unless it is confirmed, and goes ahead once it is."""
    before = [term.grade(each) for each in (term.ada, term.dan)]
    asked = refusal(term, action)
    assert [term.grade(each) for each in (term.ada, term.dan)] == before
    action(term.service.confirming(asked.confirmation))
    return [f"{loss}. {loss.fall.why}" for loss in asked.losses]


def make_late(term, days, **rules):
    due = term.service.now() - timedelta(days=days)
    policies.set_policy(term.service, term.assignment, Policy(due=due, late_penalty=10, **rules))


@on_both_databases
def test_an_action_that_knows_nothing_of_the_confirmation_needs_it(term):
    def backdate(service):
        with service.write() as session:
            later = service.now() + timedelta(days=1)
            session.execute(update(Submission).filter_by(person_id=term.ada.id).values(arrived_at=later))
            audit.record(session, service.now(), audit.Actor(None, term.course.id), "new.action", "Moved an upload")

    make_late(term, 0)
    assert refusal(term, backdate).actions == ["Moved an upload"]
    assert not term.log("new.action")
    [loss] = confirmed(term, backdate)
    assert loss.startswith("Ada Lovelace in Tiny, from 2 of 2 to 1.8 of 2.")
    assert loss.endswith("It was 1 day late. 1 day at 10% a day: 2 − 10% = 1.8.")
    assert term.log("new.action")[0].details == {"lowered": ["Ada Lovelace in Tiny, from 2 of 2 to 1.8 of 2"]}


@on_both_databases
def test_a_confirmation_holds_only_for_the_losses_that_it_named(term):
    def harden(service):
        policies.edit_policy(service, term.assignment, {"due": "2026-09-30 20:00", "late_penalty": "50"})

    first = refusal(term, harden)
    term.graded(term.eve)
    second = refusal(term, harden, first.confirmation)
    assert second.outdated
    assert {loss.name for loss in second.losses} - {loss.name for loss in first.losses} == {"Eve Zhang"}


def test_what_lowers_nothing_is_not_asked_about(term):
    service, tom = term.service.confirming(None), find_member(term.service, term.course, term.tom.id)
    make_late(term, 2)
    assert str(policies.set_grace_days(service, term.course, 1)).endswith("rose and 0 fell.")
    assert str(policies.edit_policy(service, term.assignment, {"max_attempts": "1"})) == "No grade changed."
    extensions.grant(service, term.assignment, term.ada.id, Extension(days=2), "Ill")
    overrides.set_override(service, tom, term.proof, term.ada.id, "0.5", "A first grade, which pulls the total down")
    assert (term.grade(term.ada).points, term.grade(term.ada, term.proof).points) == (2, 0.5)


def test_grants_overrides_and_course_settings(term):
    tiny, ada, tom = term.assignment, term.ada.id, find_member(term.service, term.course, term.tom.id)
    make_late(term, 2)
    policies.set_grace_days(term.service, term.course, 2)
    assert "Ada Lovelace in Tiny, from 2 of 2 to 1.8" in "".join(
        confirmed(term, lambda on: policies.edit_course(on, term.course, "Logic", "UTC", 1, actor_id=term.ines.id))
    )
    extensions.grant(term.service, tiny, ada, Extension(excused=True), "Ill")
    assert confirmed(term, lambda on: extensions.withdraw_extension(on, tiny, ada, actor_id=term.tom.id)) == [
        "Ada Lovelace in Tiny, from excused to 1.8 of 2. The excusal ends."
    ]
    assert confirmed(term, lambda on: overrides.set_override(on, tom, tiny, ada, "1", "Copied")) == [
        "Ada Lovelace in Tiny, from 1.8 of 2 to 1 of 2. Staff set the grade to 1: Copied"
    ]
    overrides.set_override(term.service, tom, tiny, ada, "2", "Not copied")
    assert confirmed(term, lambda on: overrides.lift_override(on, tom, tiny, ada, "A slip")) == [
        "Ada Lovelace in Tiny, from 2 of 2 to 1.8 of 2. No longer: Staff set the grade to 2: Not copied"
    ]


def test_a_version_that_is_worth_more_lowers_the_share(term):
    extra = b"  hot:\n    check: relation\n    signature: warm(?Colour:colour)\n"
    files = TINY | {"assignment.yaml": TINY["assignment.yaml"] + extra}
    losses = confirmed(term, lambda on: publish_uncompiled(on, "logic", "tiny", files))
    assert losses[0].startswith("Ada Lovelace in Tiny, from 2 of 2 to 2 of 3. The assignment is now worth 3.")


def test_a_total_can_fall_although_no_grade_does(term):
    tom = find_member(term.service, term.course, term.tom.id)
    overrides.set_override(term.service, tom, term.proof, term.ada.id, "0", "Blank")
    assert confirmed(term, lambda on: policies.edit_policy(on, term.proof, {"weight": "8"})) == [
        "Ada Lovelace in the course total, from 40% to 20%. A proof: 0 ÷ 3 × weight 8 = 0"
    ]


def test_under_last_a_shared_or_imported_upload_is_asked_about(term):
    def add_upload(service):
        with service.write() as session:
            add_submission(session, term.assignment, term.dan.id, {"tiny.pl": WRONG}, service.now())
            audit.record(session, service.now(), audit.Actor(None, term.course.id), "import", "Imported")

    policies.set_policy(term.service, term.assignment, Policy(partners=True, counts="last"))
    logins = term.ada.login, term.bob.login
    [loss] = confirmed(term, lambda on: partners.pair(on, term.assignment, logins, term.tom.id, share_earlier=True))
    assert loss.startswith("Ada Lovelace in Tiny, from 2 of 2 to 0 of 2. The last attempt counts: number 3 of 3")
    [loss] = confirmed(term, add_upload)
    assert loss.endswith("to what the new upload earns. The last attempt counts, and it is not graded yet.")


def test_applying_and_undoing_a_regrade(term):
    flipped = versions.publish(term.service, "logic", "tiny", TINY | {"solution/tiny.pl": WRONG})
    regrade = regrades.start(term.service, flipped, term.ines.id).id
    grade_queued(term.service)

    applied = confirmed(term, lambda on: apply_and_undo.apply(on, flipped, regrade, term.ines.id, never_lower=False))
    assert [loss.partition(" in ")[0] for loss in applied] == ["Dan Abara"], "Ada's first attempt is now right"
    undone = confirmed(term, lambda on: apply_and_undo.undo(on, flipped, regrade, term.ines.id))
    assert "Bob Kowalski in Tiny, from 2 of 2 to 0 of 2. The grader gave it 0 of 2." in undone


def test_a_draft_that_is_published_with_an_earlier_due_time(term):
    ines = find_member(term.service, term.course, term.ines.id)
    make_late(term, 0)
    drafts.begin(term.service, ines, term.assignment, 1)
    grade_queued(term.service)
    seen = drafts.open_draft(term.service, term.course, "tiny").draft.digest

    losses = confirmed(
        term, lambda on: drafts.publish(on, ines, "tiny", seen, "", "2026-09-30 20:00", despite_disagreements=True)
    )
    assert losses[0].startswith("Ada Lovelace in Tiny, from 2 of 2 to 1.8 of 2. It was 1 day late.")


def test_a_command_keeps_what_it_does_not_name_and_asks_before_it_lowers(term, grader, monkeypatch):
    def grant(*options, **typed):
        return grader("policy", "grant", "logic", "tiny", "Lovelace", *options, "--reason", "Ill", **typed)

    monkeypatch.setattr("grader.wiring.assembly.open_service", lambda **_: term.service)
    make_late(term, 7)
    grant("--days", 5), grant("--days", 2, "--add")
    assert "7 more days, 1 more attempt, in all, to Ada Lovelace" in grant("--attempts", 1).stdout

    refused = grant("--days", 2)
    assert refused.exit_code == 2
    assert "Ada Lovelace in Tiny, from 2 of 2 to 1 of 2" in refused.stderr and "Add --may-lower" in refused.stderr
    assert "less than they had: 7 more days, 1 more attempt." in grant("--days", 6, "--may-lower").stdout
    assert term.grade(term.ada).points == 1.8
    monkeypatch.setattr("grader.cli.losses.sys", SimpleNamespace(stdin=SimpleNamespace(isatty=lambda: True)))
    assert (grant("--days", 2, input="n\n").exit_code, term.grade(term.ada).points) == (2, 1.8)
    assert (grant("--days", 2, input="y\n").exit_code, term.grade(term.ada).points) == (0, 1)
