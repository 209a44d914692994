from dataclasses import replace
from datetime import timedelta

import pytest

from grader.course.policy import Policy
from grader.service import policies, uploads
from grader.service.courses import course_named
from grader.service.grades import gradebook
from tests.fixtures.campus import RIGHT, Campus


class Term(Campus):
    """The campus, whose clock stands an hour before the deadline that `rule` sets."""

    def __init__(self, service):
        super().__init__(service)
        self.due = service.now() + timedelta(hours=1)

    def rule(self, grace=None, **changes):
        policy = replace(Policy(due=self.due, late_penalty=10), **changes)
        policies.set_policy(self.service, self.assignment, policy, actor_id=self.ines.id)
        self.assignment = policies.course_terms(self.service, self.course)[1][0]
        if grace is not None:
            policies.set_grace_days(self.service, self.course, grace)

    def book(self, *people, **options):
        course = course_named(self.service, "logic")
        with self.service.read() as session:
            return gradebook(session, self.service.now(), course, [each.id for each in people] or None, **options)

    def grade(self, person, **options):
        return self.book(person, **options).grade(person.id, self.assignment.id)

    def upload(self, person, source=RIGHT, **options):
        """A minute on, so that it is no double click."""
        self.service.now.advance(minutes=1)
        return uploads.submit(self.service, person.id, "logic", "tiny", [("tiny.pl", source)], **options)


@pytest.fixture
def term(service):
    return Term(service)
