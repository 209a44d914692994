"""The class's cached grades always equal those derived afresh."""

from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from threading import Thread

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import Table, delete, event, insert, select, update
from sqlalchemy.sql import visitors

from grader.course.packed_grades import PackedGrades, summaries
from grader.course.policy import Extension, Policy, SectionTimes
from grader.service.errors import Conflict
from grader.service.gradebook import extensions, grade_cache, policies
from grader.service.gradebook.grade_cache import derive_grades, store_grades
from grader.service.gradebook.grades import gradebook
from grader.service.gradebook.overrides import lift_override, set_override
from grader.service.gradebook.policy_store import load_rules
from grader.service.regrades import apply_and_undo, regrades
from grader.service.submissions.runs import set_counting_runs
from grader.storage import transfer
from grader.storage.database import Database
from grader.storage.grade_revisions import WATCHED
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.grade_cache import CachedGrades, GradeRevision
from grader.storage.tables.marks import Mark
from grader.storage.tables.partners import SharedSubmission
from grader.storage.tables.submissions import Run, Submission
from tests.fixtures.campus import HALF_RIGHT, TINY, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import on_both_databases

NOON = datetime(2026, 10, 1, 12, tzinfo=UTC)
PROOF = b"  proof:\n    check: manual\n    task: Prove it\n    rubric: {Step: 2}\n"
on_postgresql = pytest.mark.parametrize("service", ["postgresql"], indirect=True)


def by_student(campus, database=None):
    """The class's, once they are seen to equal fresh ones."""
    with (database or campus.service.database).read() as session:
        book = gradebook(session, campus.service.now(), campus.course)
        fresh = derive_grades(session, book.rules, book.by_student)
    for person, standing in book.by_student.items():
        assert list(map(tuple, summaries(standing))) == summaries(fresh[person])
    assert book.by_student == fresh
    return book.by_student


def after_a_start(campus):
    with closing(Database(campus.service.database.url)) as database:
        return by_student(campus, database)


def points(campus):
    return [standing.grades[campus.assignment.id].points for standing in by_student(campus).values()]


def add_submission(session, campus, person, assignment=None):
    assignment = assignment or campus.assignment
    row = {"assignment_id": assignment.id, "version_id": assignment.version_id, "files": {}, "checksum": ""}
    added = insert(Submission).values(**row, person_id=person.id, arrived_at=campus.service.now())
    return session.scalar(added.returning(Submission.id))


def add_run(session, campus, submission, score):
    scores = {"score": score, "max_score": 2, "visible_score": 0, "visible_max_score": 1}
    rest = {"engine": "", "grader_version": "", "seconds": 0, "created_at": campus.service.now(), "report_json": ""}
    added = insert(Run).values(**scores, **rest, submission_id=submission, version_id=campus.assignment.version_id)
    set_counting_runs(session, {submission: session.scalar(added.returning(Run.id))})


@on_both_databases
def test_an_upload_does_not_cancel_out_an_undo(campus):
    service, fixed = campus.service, {**TINY, "solution/tiny.pl": HALF_RIGHT}
    campus.submit(campus.ada)
    grade_queued(service)
    assignment = publish_uncompiled(service, "logic", "tiny", fixed)
    regrade = regrades.start(service, assignment, campus.ines.id)
    grade_queued(service)
    apply_and_undo.apply(service, assignment, regrade.id, campus.ines.id, never_lower=False)
    assert points(campus) == [1, None]
    apply_and_undo.undo(service, assignment, regrade.id, campus.ines.id)
    campus.submit(campus.bob)
    assert points(campus) == [2, None]


class Actions:
    """Use cases, and plain SQL as a future writer might send it. Each takes a student, an assignment and a number."""

    def __init__(self, campus):
        self.campus, self.service = campus, campus.service
        files = {**TINY, "assignment.yaml": TINY["assignment.yaml"] + PROOF}
        self.assignments = [campus.assignment, self.publish(None, None, 0, files)]
        with self.service.read() as session:
            self.viewer = session.scalars(select(Enrolment).filter_by(person_id=campus.ines.id)).one()

    def _write(self, statement):
        with self.service.write() as session:
            session.execute(statement)

    def _some(self, column, number):
        with self.service.read() as session:
            ids = session.scalars(select(column).order_by(column.desc()).limit(4)).all()
        return ids[number % len(ids)] if ids else None

    def publish(self, person, assignment, number, files=None):
        files = files or {
            **TINY,
            "assignment.yaml": TINY["assignment.yaml"] + PROOF.replace(b"2", b"%d" % (number + 1)),
        }
        return publish_uncompiled(self.service, "logic", "proofs", files)

    def upload(self, person, assignment, number):
        self.service.now.advance(hours=number * 9, microseconds=1)
        with self.service.write() as session:
            submission = add_submission(session, self.campus, person, assignment)
            if number:
                add_run(session, self.campus, submission, number / 3)

    def grade(self, person, assignment, number):
        if submission := self._some(Submission.id, number):
            with self.service.write() as session:
                add_run(session, self.campus, submission, number / 2)

    def undo(self, person, assignment, number):
        earliest = select(Run.id).where(Run.submission_id == Submission.id).order_by(Run.id).limit(1)
        self._write(update(Submission).filter_by(assignment_id=assignment.id).values(run_id=earliest.scalar_subquery()))

    def fail(self, person, assignment, number):
        self._write(
            update(Submission).filter_by(id=self._some(Submission.id, number)).values(status="failed", run_id=None)
        )

    def correct_time(self, person, assignment, number):
        chosen = update(Submission).filter_by(id=self._some(Submission.id, number))
        self._write(chosen.values(arrived_at=self.service.now()))

    def correct_score(self, person, assignment, number):
        self._write(update(Run).filter_by(id=self._some(Run.id, number)).values(score=number / 4))

    def share(self, person, assignment, number):
        self._write(delete(SharedSubmission).filter_by(person_id=person.id))
        others = select(Submission.id, person.id).where(Submission.person_id != person.id)
        if number:
            self._write(insert(SharedSubmission).from_select(["submission_id", "person_id"], others))

    def mark(self, person, assignment, number):
        self._write(delete(Mark).filter_by(person_id=person.id))
        if number and (submission := self._some(Submission.id, 0)):
            whose = {"assignment_id": self.assignments[1].id, "person_id": person.id, "submission_id": submission}
            rest = {
                "criteria": {},
                "remark": "",
                "revision": 1,
                "marker_id": person.id,
                "marked_at": self.service.now(),
            }
            self._write(insert(Mark).values(**whose, **rest, problem="proof", points=number / 2))

    def override(self, person, assignment, number):
        with suppress(Conflict):
            if number:
                set_override(self.service, self.viewer, assignment, person.id, str(number / 2), "Agreed\nwith Zoë")
            else:
                lift_override(self.service, self.viewer, assignment, person.id, "A slip")

    def grant(self, person, assignment, number):
        extensions.grant(self.service, assignment, person.id, Extension(number, 0, number == 3), "Ill")

    def rule(self, person, assignment, number):
        due = (self.service.now() - timedelta(days=number)).isoformat()
        texts = {"due": due, "late_penalty": str(10 * number), "counts": ("best", "last")[number % 2]}
        policies.edit_policy(self.service, assignment, texts)

    def grace(self, person, assignment, number):
        policies.set_grace_days(self.service, self.campus.course, number)

    def drop(self, person, assignment, number):
        self._write(update(Enrolment).filter_by(person_id=person.id).values(dropped=number == 3))

    def roll_back(self, person, assignment, number):
        with suppress(InterruptedError), self.service.write() as session:
            add_submission(session, self.campus, person, assignment)
            gradebook(session, self.service.now(), self.campus.course)
            raise InterruptedError


ACTIONS = sorted(name for name in vars(Actions) if not name.startswith("_"))
READERS = {"nobody": lambda _: None, "site": by_student, "worker": lambda campus: store_grades(campus.service)}
step = st.tuples(
    st.sampled_from(ACTIONS),
    st.sampled_from(["ada", "bob"]),
    st.integers(0, 1),
    st.integers(0, 3),
    st.sampled_from(list(READERS)),
)


@on_both_databases
def test_cached_grades_equal_fresh_ones_after_any_actions(campus):
    """The examples share one course, so each starts from what those before it have left."""
    actions = Actions(campus)

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(st.lists(step, min_size=5, max_size=10))
    def run(steps):
        for action, person, assignment, number, reader in steps:
            getattr(actions, action)(getattr(campus, person), actions.assignments[assignment], number)
            READERS[reader](campus)
        after_a_start(campus)
        by_student(campus)

    run()


def test_every_table_of_a_record_has_triggers(campus):
    read = set()
    policies.set_policy(campus.service, campus.assignment, Policy(due=NOON, sections={"Friday": SectionTimes(NOON)}))
    with campus.service.read() as session:
        rules, _ = load_rules(session, campus.service.now(), campus.course)

        @event.listens_for(session.connection(), "before_execute")
        def note(_connection, statement, *_):
            read.update(each.name for each in visitors.iterate(statement) if isinstance(each, Table))

        derive_grades(session, rules, [campus.ada.id])
    assert read == WATCHED.keys()


@on_both_databases
def test_stored_grades_serve_a_new_process_until_the_code_changes(campus, monkeypatch):
    def from_store():
        return [isinstance(each.grades, PackedGrades) for each in after_a_start(campus).values()]

    assert (store_grades(campus.service), store_grades(campus.service)) == (2, 0)
    assert from_store() == [True, True]
    campus.submit(campus.bob)
    assert from_store() == [True, False]
    assert store_grades(campus.service) == 1
    monkeypatch.setattr(grade_cache, "CODE_DIGEST", "another release")
    assert from_store() == [False, False]
    assert store_grades(campus.service) == 2


@on_postgresql
def test_a_running_site_follows_a_restore(campus, postgres, tmp_path):
    """The same number of changes after the backup, and then after the restore, leads to other grades."""
    database = campus.service.database
    store_grades(campus.service)
    transfer.back_up(database, tmp_path / "backup")
    for score in (1, 2):
        with database.write() as session:
            add_run(session, campus, add_submission(session, campus, campus.ada), score)
        assert points(campus) == [score, None]
        postgres.empty(database.url.render_as_string())
        with transfer.open_backup(tmp_path / "backup") as backup:
            transfer.copy_all(backup, database)
    with database.read() as session:
        assert session.scalars(select(CachedGrades)).all() == []


@on_postgresql
def test_changes_that_overlap_do_not_wait_and_both_show(campus):
    service = campus.service
    with service.write() as earlier:
        add_run(earlier, campus, add_submission(earlier, campus, campus.ada), 2)
        with service.write() as later:
            add_run(later, campus, add_submission(later, campus, campus.ada), 1)
        store_grades(service)
        assert points(campus) == [1, None]
    assert points(campus) == [2, None]
    after_a_start(campus)
    campus.submit(campus.ada)
    with service.read() as session:
        assert len(session.scalars(select(GradeRevision).filter_by(person_id=campus.ada.id)).all()) == 1


@on_postgresql
def test_a_submission_that_is_shared_while_it_is_graded_shows_for_the_partner(campus):
    service = campus.service
    with service.write() as session:
        submission = add_submission(session, campus, campus.ada)

    def share():
        with service.write() as session:
            session.add(SharedSubmission(submission_id=submission, person_id=campus.bob.id))

    sharing = Thread(target=share)
    with service.write() as grading:
        add_run(grading, campus, submission, 2)
        sharing.start()
        sharing.join(0.3)
        assert points(campus) == [None, None]
    sharing.join()
    assert points(campus) == [2, 2]
