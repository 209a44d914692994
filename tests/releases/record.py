"""`python -m tests.releases.record` stores this release's course, which every later release must open.

It writes a backup and what that backup must go on meaning, under the release's version. They are never changed after
the release. Give each new table some rows here.
"""

import json
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from sqlalchemy import delete, select, update

from grader.course.policy import Extension, Policy
from grader.lti.platform import Platform
from grader.sandbox import Bubblewrap
from grader.service.accounts import api_tokens, identities, password_reset, passwords
from grader.service.assignments import drafts
from grader.service.context import ANY_LOSSES, Service
from grader.service.courses import partners
from grader.service.courses.courses import find_enrolment
from grader.service.gradebook import exports, extensions, overrides, policies
from grader.service.lti import platforms
from grader.service.marking import distribution, rubric_marks
from grader.service.queue import execute, retries
from grader.service.regrades import apply_and_undo, regrades, requests
from grader.service.submissions import comments, similarity
from grader.service.submissions.runs import GRADER_VERSION
from grader.storage import transfer
from grader.storage.database import Database
from grader.storage.tables import lti, schema
from grader.storage.tables.assignments import StoredPlan
from grader.storage.tables.behaviours import Behaviour
from grader.storage.tables.people import Person
from grader.storage.tables.submissions import Submission
from tests.fixtures import quick
from tests.fixtures.campus import HALF_RIGHT, RIGHT, TINY, WRONG, Campus, Clock, CountingQueue, grade_queued
from tests.fixtures.publishing import publish_uncompiled
from tests.fixtures.service import migrated
from tests.fixtures.site import Site
from tests.fixtures.uploading import upload_as

PASSWORD = "kept from this release"
SHORT_LIVED = {"plans", "staged_files", "tickets", "workers"}
PROOFS = {
    "assignment.yaml": b"""\
format: 1
title: Proofs
language: prolog
submit: [proofs.pl]
problems:
  bigger:
    check: relation
    signature: bigger(+A:between(0, 2), +B:between(0, 2), -Max:between(0, 2))
    points: 4
  style:
    check: manual
    task: Say why it is right
    rubric: {Reasons: 2, Layout: 1}
""",
    "solution/proofs.pl": b"bigger(A, B, Max) :- Max is max(A, B).\n",
}
RED_CUT = "% Zoë's\r\nbigger(A, B, A) :- A >= B, !.\r\nbigger(_, B, B).\r\n".encode("cp1252")


class Term(Campus):
    def __init__(self, service):
        super().__init__(service)
        self.zoe = self.enrol("Zoë Ngô")
        policies.set_grace_days(service, self.course, 1)

    def member(self, person):
        with self.service.read() as session:
            return find_enrolment(session, "logic", person.id)

    def publish(self, slug, files):
        return publish_uncompiled(self.service, "logic", slug, files, actor_id=self.ines.id)

    def hand_in(self, person, slug, source):
        self.service.now.advance(minutes=5)
        name = f"{slug}.py" if slug == "quick" else f"{slug}.pl"
        submission = upload_as(self.service, person.id, "logic", slug, [(name, source)])
        grade_queued(self.service)
        return submission

    def regrade(self):
        """The solution changes, and the new verdicts count. Ada then asks for hers to be looked at."""
        first = self.hand_in(self.ada, "tiny", RIGHT)
        self.hand_in(self.bob, "tiny", HALF_RIGHT)
        self.hand_in(self.zoe, "tiny", WRONG)
        tiny = self.publish("tiny", {**TINY, "solution/tiny.pl": HALF_RIGHT})
        regrade = regrades.start(self.service, tiny, self.ines.id)
        grade_queued(self.service)
        apply_and_undo.apply(self.service, tiny, regrade.id, self.ines.id, never_lower=False)
        requests.ask_for_regrade(self.service, self.member(self.ada), tiny, first.id, "Green is cool.")
        overrides.set_override(self.service, self.member(self.tom), tiny, self.ada.id, "1.5", "Half agreed")

    def be_late(self):
        """Ada uses her grace day and pays for another. Bob has an extension. Both are marked and commented on."""
        proofs, tom = self.publish("proofs", PROOFS), self.member(self.tom)
        policy = Policy(due=self.service.now() + timedelta(hours=1), late_penalty=25, max_attempts=3, counts="last")
        policies.set_policy(self.service, proofs, policy)
        extensions.grant(self.service, proofs, self.bob.id, Extension(days=3), "Ill", actor_id=self.ines.id)
        extensions.grant(self.service, proofs, self.zoe.id, Extension(excused=True), "Away", actor_id=self.ines.id)
        self.hand_in(self.ada, "proofs", RED_CUT)
        self.service.now.advance(days=1, hours=12)
        right = self.hand_in(self.ada, "proofs", PROOFS["solution/proofs.pl"])
        wrong = self.hand_in(self.bob, "proofs", RED_CUT)
        distribution.share_out(self.service, self.member(self.ines), proofs, [self.tom.id])
        distribution.hide_names(self.service, self.member(self.ines), proofs, False)
        rubric_marks.save_marks(
            self.service, tom, proofs, right.id, {"style": rubric_marks.MarkInput(("1", "1"), "Terse.", "")}
        )
        comments.comment_on_submission(self.service, tom, proofs, wrong.id, "Bind after the cut.", ("proofs.pl", 2))
        with self.service.read() as session:
            red_cut = session.scalars(
                select(Behaviour.id).filter_by(assignment_id=proofs.id, kind="wrong_answer")
            ).one()
        comments.comment_on_mistake(self.service, tom, proofs, red_cut, "Try it with the answer given.")
        similarity.compare(self.service, proofs, self.ines.id)
        drafts.begin(self.service, self.member(self.ines), proofs, 1)
        grade_queued(self.service)

    def work_in_pairs(self):
        pairs = self.publish("quick", quick.FILES)
        policies.set_policy(self.service, pairs, Policy(partners=True))
        partners.pair(self.service, pairs, (self.ada.login, self.bob.login), self.ines.id)
        self.hand_in(self.ada, "quick", quick.WRONG)
        self.hand_in(self.bob, "quick", quick.RIGHT)

    def connect_a_platform(self):
        """With no job to keep it in step, so that nothing ever calls its addresses."""
        there, now = "https://lms.example", self.service.now()
        platform = Platform(there, "client", ("1",), f"{there}/auth", f"{there}/token", f"{there}/keys")
        platforms.register(self.service, "lms", platform, trust_email=False)
        with self.service.write() as session:
            claim = identities.Claim("lti:lms", "lms", "u-7", self.ada.name, self.ada.login, True)
            identities.attach(session, now, claim, self.ada)
            course = {"deployment": "1", "remote_id": "c-3", "title": "Logic", "course_id": self.course.id}
            for row in (
                lti.LtiContext(platform_id=1, **course, active_at=now, roster_due_at=now),
                lti.LtiMember(context_id=1, subject="u-7", person_id=self.ada.id, role="student"),
                lti.LtiColumn(context_id=1, url=f"{there}/columns/1", assignment_id=self.assignment.id),
                lti.LtiScore(column_id=1, subject="u-7", points=1.5, max_points=2, failures=0, tried_at=now),
            ):
                session.add(row)
                session.flush()

    def leave_work_unfinished(self):
        """Zoë's right programs: one has failed, one is in the hands of a worker that died, and one waits."""
        upload_as(self.service, self.zoe.id, "logic", "quick", [("quick.py", quick.RIGHT)])
        for _ in range(retries.MOST_FAULTS):
            self.service.now.advance(seconds=10)
            execute.store_outcome(self.service, execute.next_job(self.service, "faulty"), RuntimeError("out of memory"))
        self.submit(self.zoe, HALF_RIGHT)
        execute.next_job(self.service, "dead")
        self.submit(self.zoe, HALF_RIGHT + b"% again\n")

    def meaning(self):
        with self.service.write() as session:
            session.execute(
                update(Person).filter_by(id=self.ada.id).values(password_hash=passwords.hash_password(PASSWORD))
            )
            ids = session.scalars(select(Submission.id).order_by(Submission.id)).all()
        token, site = api_tokens.create_token(self.service, self.ines.login), Site(self.service)

        def answer(path):
            return site.client().get(f"/api/v1/{path}", headers={"Authorization": f"Bearer {token}"}).json

        return {
            "now": self.service.now().isoformat(),
            "password": {"login": self.ada.login, "password": PASSWORD},
            "link": password_reset.link_for_login(self.service, self.bob.login).url,
            "token": token,
            "grades": exports.export_grades(self.service, "logic").decode("utf-8-sig"),
            "answers": {path: answer(path) for n in ids for path in (f"submissions/{n}", f"submissions/{n}/files")},
        }


def record(folder):
    with tempfile.TemporaryDirectory() as data, closing(Database(migrated(f"sqlite:///{data}/course"))) as database:
        term = Term(Service(database, CountingQueue(), Clock(), Bubblewrap.from_environment(), confirmed=ANY_LOSSES))
        term.regrade()
        term.be_late()
        term.work_in_pairs()
        term.connect_a_platform()
        term.leave_work_unfinished()
        meaning = term.meaning()
        with database.write() as session:
            session.execute(delete(StoredPlan))
            empty = {name for name, table in schema().tables.items() if not session.execute(select(table)).first()}
        assert empty <= SHORT_LIVED, f"these tables have no rows: {empty - SHORT_LIVED}"
        folder.mkdir()
        transfer.back_up(database, folder / "backup.sqlite3")
    (folder / "meaning.json").write_text(json.dumps(meaning, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if (folder := Path(__file__).with_name(GRADER_VERSION)).exists():
        sys.exit(f"{folder} exists already.")
    record(folder)
