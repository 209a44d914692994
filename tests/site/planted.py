"""A course with something at every address, markup in every text, and a marker in all that Ada must not see."""

import io
import json
import zipfile

from sqlalchemy import select, update

from grader.course.policy import Allowance, Policy
from grader.service import (
    allowances,
    assignments,
    comments,
    comparisons,
    courses,
    drafts,
    partners,
    people,
    policies,
    publications,
    regrade_requests,
    regrades,
    staging,
    tokens,
    uploads,
)
from grader.service.dashboard import marks, mistakes, overrides, queries
from grader.service.lti import platforms
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.lti import LtiColumn, LtiContext, LtiPlatform
from tests.fixtures.campus import grade_queued
from tests.similarity.test_ranking import RUNS
from tests.site.term import Visited

MARKUP = "\"'><b data-planted>"
"""Leaves any attribute that it is put in unescaped, and starts an element."""

QUOTED = json.dumps(MARKUP)
"""As a string of YAML or Prolog."""

FILES = {
    "assignment.yaml": f"""\
format: 1  # secret_yaml
title: {QUOTED}
language: prolog
submit: [tiny.pl]
databases: [hidden/facts.pl]
types: {{colour: red ; green}}
problems:
  warm: {{check: relation, signature: "warm(?Colour:colour)", output: same}}
  cool: {{check: relation, signature: "cool(?Colour:colour)", hidden: true}}
  proof: {{check: manual, task: {QUOTED}, rubric: {{{QUOTED}: 1}}}}
  style: {{check: manual, task: Be clear, hidden: true}}
""".encode(),
    "README.md": f"{MARKUP}\n\n<b data-planted>\n\n[A link](javascript:alert(1))\n".encode(),
    "starter/tiny.pl": f"% {MARKUP}\n".encode(),
    "solution/tiny.pl": b"% secret_solution\nwarm(red).\ncool(green).\n",
    "support.pl": b"% secret_support\n",
    "hidden/facts.pl": b"fact(secret_database).\n",
    "samples/right.pl": b"% expect: warm right\n% secret_sample\nwarm(red).\n",
}
ADAS = f"""\
% {MARKUP}
:- throw({QUOTED}).
warm(red) :- write({QUOTED}).
warm({QUOTED}).
cool(Answer) :- atom_concat(secret_, hidden_result, Answer).
""".encode()
BOBS = f"% secret_source {MARKUP}\nwarm(red).\n{RUNS}".encode()

SECRETS = {
    *("secret_yaml", "secret_solution", "secret_support", "secret_database", "secret_sample"),
    *("secret_hidden_result", "secret_hidden_comment", "secret_hidden_mark", "secret_unopened", "secret_excuse"),
    *("secret_source", "secret_comment", "secret_mark", "secret_override", "secret_request", "secret_name"),
}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


class Planted(Visited):
    """Olga teaches `other`, which has a `tiny` of its own. Drew has dropped `logic`, and Nora is in no course."""

    def __init__(self, service):
        self.service = service
        self.course, other = (courses.create_course(service, slug, MARKUP, "UTC") for slug in ("logic", "other"))
        self.assignment = self._publish("logic", "tiny", FILES)
        self._publish("other", "tiny", {name: data.replace(b"secret_", b"own_") for name, data in FILES.items()})
        later = self._publish("logic", "later", FILES | {"README.md": b"secret_unopened"})
        policies.set_policy(service, later, Policy(opens=service.now().replace(year=2030)))
        policies.set_policy(service, self.assignment, Policy(partners=True))

        roles = dict.fromkeys(("ada", "bob", "cleo", "dan", "drew"), "student") | {"tom": "ta", "ines": "instructor"}
        self.members = {name: self._enrol(self.course, name, role) for name, role in roles.items()}
        self.members |= {name: self._enrol(other, name, "instructor") for name in ("olga", "nora")}
        self.tokens = {
            name: tokens.create_token(service, each.person.login, MARKUP) for name, each in self.members.items()
        }
        self.places = {"course": ["logic"], "assignment": ["tiny", "later"], "slug": ["tiny"]}
        self._work()
        self._teach()
        self._connect_platform()
        with service.write() as session:
            gone = (self.members[name].id for name in ("drew", "nora"))
            session.execute(update(Enrolment).where(Enrolment.id.in_(gone)).values(dropped=True))

    def _publish(self, course, slug, files):
        return assignments.publish(self.service, course, slug, files, compile_first=False)

    def _enrol(self, course, name, role):
        with self.service.write() as session:
            full_name = f"{'secret_name' if name == 'bob' else name} {MARKUP}"
            member = people.enrol(session, self.service.now(), course, f"{name}@example.edu", full_name, role)
            member.section = member.student_id = f"{name} {MARKUP}"
            return member

    def _work(self):
        service, tiny = self.service, self.assignment
        ada, bob, cleo, dan, tom = (self.members[name] for name in ("ada", "bob", "cleo", "dan", "tom"))
        _, adas, bobs, cleos = (
            uploads.submit(service, member.person_id, "logic", "tiny", [(f"{MARKUP}.pl", source)]).id
            for member, source in ((ada, b"warm(red).\n"), (ada, ADAS), (bob, BOBS), (cleo, BOBS))
        )
        grade_queued(service)
        policies.set_policy(service, tiny, Policy(partners=True, counts="last"))
        partners.invite(service, tiny, dan.person, ada.person.login)

        hidden = [group.behaviour for group in mistakes.list_mistakes(service, tiny, "cool", 1).groups]
        for mistake in hidden:
            comments.comment_on_mistake(service, tom, tiny, mistake.id, f"secret_hidden_comment {MARKUP}")
        for student, submission, whose in ((ada, adas, "own"), (bob, bobs, "secret")):
            comments.comment_on_submission(service, tom, tiny, submission, f"{whose}_comment {MARKUP}", ("tiny.pl", 1))
            entries = {"proof": f"{whose}_mark {MARKUP}", "style": "secret_hidden_mark"}
            marks.save_marks(service, tom, tiny, submission, {k: marks.Entry(["1"], v, "") for k, v in entries.items()})
            regrade_requests.ask_for_regrade(service, student, tiny, submission, f"{whose}_request {MARKUP}")
        regrade_requests.answer_request(service, tom, tiny, 1, MARKUP)
        overrides.set_override(service, tom, tiny, bob.person_id, "1", f"secret_override {MARKUP}")
        allowances.grant(service, tiny, ada.person_id, Allowance(days=1), f"secret_excuse {MARKUP}", actor_id=None)
        self.places |= {
            "submission": [adas, bobs],
            "submission_id": [adas, bobs],
            "left": [bobs],
            "right": [cleos],
            "mistake": [each.id for each in hidden],
            "person": [bob.person_id],
            "login": [bob.person.login],
            "name": ["tiny.pl", *FILES, "../solution/tiny.pl", "starter/../solution/tiny.pl"],
            "filename": ["site.js", "../templates/layout.html"],
            "way": ["next"],
            "comment": [1],
            "number": [1],
        }

    def _teach(self):
        service, tiny, ines = self.service, self.assignment, self.members["ines"]
        query = queries.send_query(service, ines, tiny, self.places["submission"][0], f"X = {QUOTED}", "")
        comparisons.compare(service, tiny, ines.person_id)
        folder = zipped({f"tiny/{name}": data for name, data in FILES.items()})
        publication = publications.send(service, ines, "tiny.zip", folder, None, None)
        drafts.begin(service, ines, tiny, 1)
        drafts.try_out(service, ines, "tiny", [("tiny.pl", ADAS)])
        regrade = regrades.start(service, tiny, ines.person_id)
        grade_queued(service)
        roster = f'Name,Email,Section\n"{MARKUP.replace(chr(34), chr(34) * 2)}",new@example.edu,<b data-planted>\n'
        archive = zipped({"ada_41007_1234_tiny.pl": ADAS, f"{MARKUP}.txt": b"?"})
        self.places |= {
            "job": [query.id],
            "job_id": [query.id],
            "publication_id": [publication.id],
            "regrade_id": [regrade.id],
            "key": [staging.stage(service, ines, MARKUP, data) for data in (roster.encode(), archive)],
            "token_id": [tokens.list_tokens(service, ines.person.login)[0].id],
        }

    def _connect_platform(self):
        """Only the rows: no test here starts the errand that would call the platform."""
        now, addresses = self.service.now(), dict.fromkeys(("issuer", "auth_url", "token_url", "keys_url"), "")
        platforms.public_keys(self.service)  # makes the site's key, once for all copies
        with self.service.write() as session:
            platform = LtiPlatform(name="lms", client_id=MARKUP, deployments=["1"], trust_email=False, **addresses)
            context = LtiContext(platform=platform, course_id=self.course.id, deployment="1", remote_id="1")
            context.title = context.roster_note = MARKUP
            context.active_at = context.roster_due_at = now
            session.add(context)
            session.flush()
            session.add(LtiColumn(context_id=context.id, url=MARKUP, assignment_id=self.assignment.id))
            self.places |= {"context_id": [context.id], "column_id": session.scalars(select(LtiColumn.id)).all()}
