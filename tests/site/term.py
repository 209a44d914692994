"""The course that the site's tests visit."""

import copy

import pytest
from sqlalchemy import select, update

from grader.course.policy import Policy
from grader.service import assignments, partners, policies, uploads
from grader.service.grades import gradebook
from grader.storage.tables.audit import AuditEntry
from grader.storage.tables.courses import Enrolment
from tests.fixtures.campus import HALF_RIGHT, RIGHT, WRONG, Campus, grade_queued
from tests.fixtures.site import soup, words

COURSE = "/courses/logic"
TINY = f"{COURSE}/assignments/tiny"
PROOF = f"{COURSE}/assignments/proof"

PROOF_FILES = {
    "assignment.yaml": b"""\
format: 1
title: A proof
language: prolog
submit: [proof.pdf]
problems:
  induction:
    check: manual
    task: Prove that it ends
    rubric: {Base case: 1, Step: 2}
""",
    "solution/proof.pdf": b"%PDF-1.4\n% By induction.\n",
}
WRONG_IN_OTHER_WORDS = b"% My own work.\nwarm(Colour) :-\n    Colour = green.\ncool(green).\n"
TOO_WARM = b"warm(red).\nwarm(green).\ncool(green).\n"

on_both_databases = pytest.mark.parametrize("term", ["sqlite", "postgresql"], indirect=True)


class Visited:
    def on(self, service, site):
        """The same course in a copy of its database."""
        other = copy.copy(self)
        other.service, other.site = service, site
        service.now.time = self.service.now()
        return other


class Term(Campus, Visited):
    """In `tiny`, Ada has fixed her mistake. Bob and Cleo share one, Dan has another, and Eve has handed nothing in.

    Ada, Bob and Cleo have handed in a `proof`. Uma is a second TA.
    """

    def __init__(self, service):
        super().__init__(service)
        self.cleo, self.dan, self.eve = map(self.enrol, ("Cleo Muñoz", "Dan Abara", "Eve Zhang"))
        self.uma = self.enrol("Uma Berg", "ta")
        self.proof = assignments.publish(service, "logic", "proof", PROOF_FILES, compile_first=False)
        with service.write() as session:
            for section, people in {"Monday": (self.ada, self.bob), "Friday": (self.cleo, self.dan, self.eve)}.items():
                members = update(Enrolment).where(Enrolment.person_id.in_(each.id for each in people))
                session.execute(members.values(section=section))
        self.first = self.submit(self.ada, WRONG).id
        work = {self.ada: RIGHT, self.bob: WRONG, self.cleo: WRONG_IN_OTHER_WORDS, self.dan: TOO_WARM}
        self.counted = {person: self.submit(person, source).id for person, source in work.items()}
        self.proofs = {person: self.prove(person) for person in (self.ada, self.bob, self.cleo)}
        grade_queued(service)

    def prove(self, person):
        self.service.now.advance(minutes=1)
        files = [("proof.pdf", b"%PDF-1.4\n% Written at " + self.service.now().isoformat().encode())]
        return uploads.submit(self.service, person.id, "logic", "proof", files).id

    def graded(self, person, source=HALF_RIGHT):
        self.service.now.advance(minutes=1)
        submission = self.submit(person, source)
        grade_queued(self.service)
        return submission.id

    def pair(self, assignment, one, other):
        policies.set_policy(self.service, assignment, Policy(partners=True))
        partners.pair(self.service, assignment, (one.login, other.login), self.ines.id)

    def release(self):
        policies.release_grades(self.service, self.assignment)

    def get(self, person, address, status=200):
        response = self.site.client(person).get(address, follow_redirects=True)
        assert response.status_code == status, address
        return response

    def read(self, person, address, status=200):
        return words(self.get(person, address, status))

    def rows(self, person, address, label=None):
        """The cells of the table with this label, or of the first."""
        page = soup(self.get(person, address))
        table = page.select_one(f'[aria-label="{label}"] tbody' if label else "tbody")
        rows = table.select("tr") if table else []
        return [[" ".join(cell.get_text().split()) for cell in row.select("th, td")] for row in rows]

    def post(self, person, address, status=200, /, **form):
        """What the page says that the form leads to."""
        response = self.site.client(person).post(address, data=form, follow_redirects=True)
        assert response.status_code == status, words(response)
        return words(response)

    def page_of(self, person):
        return f"{TINY}/submissions/{self.counted[person]}"

    def grade(self, person, assignment=None):
        with self.service.read() as session:
            book = gradebook(session, self.service.now(), self.course, [person.id])
        return book.grade(person.id, (assignment or self.assignment).id)

    def log(self, action):
        with self.service.read() as session:
            return session.scalars(select(AuditEntry).filter_by(action=action).order_by(AuditEntry.id)).all()
