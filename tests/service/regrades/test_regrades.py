from datetime import timedelta

import pytest
from sqlalchemy import select, update

from grader.course.policy import Policy
from grader.service.courses.courses import find_enrolment
from grader.service.errors import Conflict
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.overrides import set_override
from grader.service.gradebook.policies import set_grace_days, set_policy
from grader.service.gradebook.policy_store import load_rules
from grader.service.queue import execute
from grader.service.queue.worker_loop import WorkerLoop
from grader.service.regrades import apply_and_undo, regrades
from grader.service.regrades.preview import preview
from grader.service.submissions.comments import comment_on_submission, comments_on
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.jobs import Job
from grader.storage.tables.submissions import Submission
from tests.fixtures.campus import HALF_RIGHT, RIGHT, TINY, WRONG, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases
from tests.fixtures.site import words
from tests.fixtures.uploading import upload_as

FIXED = {**TINY, "solution/tiny.pl": HALF_RIGHT}
"""Red turns out to be cool: what was right loses a point, and what was half right gains one."""


class Fix:
    def __init__(self, campus):
        self.campus, self.service = campus, campus.service

    def submit(self, **sources):
        for name, source in sources.items():
            self.campus.submit(getattr(self.campus, name), source)
        grade_queued(self.service)

    def fail_on(self, submission):
        with self.service.write() as session:
            session.execute(update(Job).filter_by(submission_id=submission.id).values(state="failed"))
            session.execute(update(Submission).filter_by(id=submission.id).values(status="failed"))

    def start(self, files=FIXED, *, grade=True):
        self.assignment = publish_uncompiled(self.service, "logic", "tiny", files)
        self.id = regrades.start(self.service, self.assignment, self.campus.ines.id).id
        if grade:
            grade_queued(self.service)

    def preview(self, **options):
        return preview(self.service, self.assignment, self.id, **options)

    def apply(self, never_lower=False):
        apply_and_undo.apply(self.service, self.assignment, self.id, self.campus.ines.id, never_lower=never_lower)

    def undo(self, regrade=None):
        apply_and_undo.undo(self.service, self.assignment, regrade or self.id, self.campus.ines.id)

    def points(self):
        with self.service.read() as session:
            book = gradebook(session, self.service.now(), self.campus.course)
        return [book.grade(student.id, self.campus.assignment.id).points for student in book.students]


@pytest.fixture
def fix(campus):
    return Fix(campus)


@on_both_databases
def test_the_preview_says_who_and_why_and_applying_and_undoing_do_just_that(fix):
    fix.submit(ada=RIGHT, bob=HALF_RIGHT)
    fix.start()
    shown = fix.preview()
    assert [(each.student.name, each.before.points, each.after.points) for each in shown.changes] == [
        ("Ada Lovelace", 2, 1),
        ("Bob Kowalski", 1, 2),
    ]
    for change in shown.changes:
        [reason] = change.reasons
        assert (reason.problem, reason.finding.query.startswith("cool(")) == ("cool", True)
    assert (shown.rising, shown.falling, fix.points()) == (1, 1, [2, 1])

    fix.apply()
    assert fix.points() == [1, 2]
    with pytest.raises(Conflict, match="already applied"):
        fix.apply()
    fix.undo()
    assert fix.points() == [2, 1]
    with fix.service.read() as session:
        actions = session.scalars(select(AuditEntry.action).order_by(AuditEntry.id)).all()
    assert actions[-3:] == ["regrade.start", "regrade.apply", "regrade.undo"]


def test_the_preview_tells_of_new_problems_since_the_others_count_as_they_are_now(fix, site, campus):
    fix.submit(ada=RIGHT)
    yaml = TINY["assignment.yaml"].replace(b"hidden: true", b"points: 3").replace(b"  warm:", b"  hot:")
    fix.start({**TINY, "assignment.yaml": yaml})
    page = words(site.client(campus.ines).get(f"/courses/logic/assignments/tiny/regrades/{fix.id}"))
    assert "3 4 +1 hot is new, and earns 1." in page


def test_never_lowering_keeps_the_earlier_result_where_it_is_better(fix):
    fix.submit(ada=RIGHT, bob=HALF_RIGHT)
    fix.start()
    assert [each.student.name for each in fix.preview(never_lower=True).changes] == ["Bob Kowalski"]
    fix.apply(never_lower=True)
    assert fix.points() == [2, 2]
    fix.undo()
    assert fix.points() == [2, 1]


def test_never_lowering_holds_when_a_failed_attempt_would_come_to_count(fix, campus):
    set_policy(fix.service, campus.assignment, Policy(counts="last"))
    fix.submit(ada=RIGHT)
    fix.fail_on(campus.submit(campus.ada, WRONG))
    fix.start(TINY)
    assert fix.preview().falling == 1
    fix.apply(never_lower=True)
    assert fix.points() == [2, None]


def test_a_grace_day_that_moves_shows_in_the_preview_and_never_lowering_leaves_it(fix, campus):
    service, late = fix.service, Policy(due=fix.service.now() - timedelta(hours=1), late_penalty=50)
    set_grace_days(service, campus.course, 1)
    other = publish_uncompiled(service, "logic", "other", TINY)
    for assignment in (campus.assignment, other):
        set_policy(service, assignment, late)
    fix.fail_on(campus.submit(campus.ada))
    upload_as(service, campus.ada.id, "logic", "other", [("tiny.pl", RIGHT)])
    fix.start(TINY)
    changes = [(each.before.assignment.id, each.before.points, each.after.points) for each in fix.preview().changes]
    assert changes == [(other.id, 2, 1), (campus.assignment.id, None, 2)]
    assert fix.preview(never_lower=True).changes == []


@on_both_databases
def test_a_submission_that_always_defeats_the_grader_blocks_no_regrade(fix, campus):
    fix.submit(ada=RIGHT)
    fix.fail_on(hopeless := campus.submit(campus.bob))
    fix.start(grade=False)
    fix.fail_on(hopeless)
    grade_queued(fix.service)
    fix.apply()
    assert fix.points() == [1, None]


def test_overrides_comments_and_lateness_are_kept_and_another_attempt_may_count(fix, campus):
    service, tiny = fix.service, campus.assignment
    set_policy(service, tiny, Policy(due=service.now() - timedelta(hours=1), late_penalty=25))
    first = campus.submit(campus.ada, HALF_RIGHT)
    fix.submit(ada=RIGHT, bob=HALF_RIGHT)
    with service.read() as session:
        tom = find_enrolment(session, "logic", campus.tom.id)
    set_override(service, tom, tiny, campus.bob.id, "0.25", "Copied")
    comment_on_submission(service, tom, tiny, first.id, "Is red cool?", ("tiny.pl", 2))
    service.now.advance(days=30)
    fix.start()
    assert (fix.points(), fix.preview().overridden) == ([1.5, 0.25], 1)
    fix.apply()
    assert fix.points() == [1.5, 0.25]
    with service.read() as session:
        grade = gradebook(session, service.now(), campus.course).grade(campus.ada.id, tiny.id)
        rules, _ = load_rules(session, campus.service.now(), campus.course)
        [shown] = comments_on(session, [first.id], rules.assignments.values())[first.id]
    assert (grade.submission_id, grade.days_late, shown.comment.text) == (first.id, 1, "Is red cool?")


def test_a_live_upload_goes_before_a_regrade(fix, campus):
    fix.submit(ada=RIGHT)
    fix.start(grade=False)
    fix.service.now.advance(minutes=5)
    live = campus.submit(campus.bob)
    assert execute.next_job(fix.service, "test").submission_id == live.id


@on_both_databases
def test_of_several_workers_one_stays_free_for_uploads_until_it_is_alone(fix, campus):
    fix.submit(ada=RIGHT, bob=RIGHT)
    fix.start(grade=False)
    free, busy = (WorkerLoop(fix.service, name, prove=lambda: None) for name in "ab")
    free.beat()
    busy.beat()
    assert (execute.next_job(fix.service, "a"), execute.next_job(fix.service, "b").kind) == (None, "regrade")
    live = campus.submit(campus.bob, WRONG)
    assert execute.next_job(fix.service, "a").submission_id == live.id
    busy.end()
    assert execute.next_job(fix.service, "a").kind == "regrade"


def test_it_is_applied_whole_or_not_at_all(fix):
    fix.submit(ada=RIGHT, bob=HALF_RIGHT)
    fix.start(grade=False)
    job = execute.next_job(fix.service, "test")
    execute.store_outcome(fix.service, job, execute.run_job(fix.service, job))
    with pytest.raises(Conflict, match="still being graded"):
        fix.apply()
    with fix.service.write() as session:
        session.execute(update(Job).filter_by(state="queued").values(state="failed"))
    with pytest.raises(Conflict, match="failed on 1"):
        fix.apply()
    assert fix.points() == [2, 1]


def test_a_preview_is_not_applied_after_another_fix_and_a_new_one_ends_it(fix):
    fix.submit(ada=RIGHT)
    fix.start(grade=False)
    first = fix.id
    publish_uncompiled(fix.service, "logic", "tiny", TINY)
    with pytest.raises(Conflict, match="Version 3 has been published"):
        fix.apply()
    fix.start(grade=False)
    with fix.service.read() as session:
        assert session.scalars(select(Job.state).filter_by(kind="regrade").order_by(Job.id)).all() == [
            "cancelled",
            "queued",
        ]
    assert preview(fix.service, fix.assignment, first).regrade.state == "discarded"


def test_regrades_are_undone_in_reverse_order_and_later_uploads_are_left_alone(fix):
    fix.submit(ada=RIGHT)
    fix.start()
    fix.apply()
    first = fix.id
    fix.start({**TINY, "solution/tiny.pl": WRONG})
    fix.apply()
    fix.submit(bob=WRONG)
    with pytest.raises(Conflict, match="Undo that one first"):
        fix.undo(first)
    assert fix.points() == [0, 2]
    fix.undo()
    assert fix.points() == [1, 2]
    fix.undo(first)
    assert fix.points() == [2, 2]
