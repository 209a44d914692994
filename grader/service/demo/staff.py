"""What the demo's staff have done with the graded work, through the same use cases as the site."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from sqlalchemy import select

from grader.course.policy import Extension
from grader.service.context import ANY_LOSSES, Service
from grader.service.courses.courses import find_course
from grader.service.dashboard import mistakes
from grader.service.demo.people import INSTRUCTOR, STUDENTS, TAS, login_of
from grader.service.demo.programs import HERE, WORKSHEETS
from grader.service.gradebook import extensions, overrides
from grader.service.gradebook.grades import gradebook
from grader.service.marking import distribution, rubric_marks
from grader.service.regrades import requests
from grader.service.submissions import comments
from grader.service.submissions.submission_page import submitted_file
from grader.storage.tables.courses import Enrolment

COMMENTS = {
    ("family", "ancestor", "no_termination"): "All your answers are right, and then it loops. Trace the second clause: "
    "what has been learnt by the time it calls itself?",
    ("lists", "pick", "missing_answer"): "The cut commits to the first match. Do the two clauses need one at all?",
    ("lists", "size", "wrong_answer"): "Try `X = 1 + 1` and `X is 1 + 1` at the toplevel, and compare.",
}
MARKS = (
    (("2", "2", "1"), "Clear and complete."),
    (("2", "0", "1"), "The answer is right, but the unifiers are what I wanted to see."),
    (("2", "2", "0"), "Apply the second unifier to `[a|R]` once more: `R` is a list."),
)
"""For each of the worksheets."""


class Staff:
    def __init__(self, service: Service, course: str) -> None:
        self._service = service.confirming(ANY_LOSSES)
        with service.read() as session:
            found = find_course(session, course)
            self._book = gradebook(session, service.now(), found)
            members = session.scalars(select(Enrolment).filter_by(course_id=found.id))
            self._members = {each.person.login: each for each in members}
        self._assignments = {each.slug: each for each in self._book.assignments}

    def work(self) -> None:
        self._make_exceptions()
        self._answer_requests()
        self._comment()
        self._mark()

    def _make_exceptions(self) -> None:
        grant = partial(extensions.grant, self._days_ago(11.2), actor_id=self._member(INSTRUCTOR).person_id)
        lists = self._assignments["lists"]
        grant(lists, self._member(STUDENTS[7]).person_id, Extension(days=3), "Away with the orchestra")
        grant(lists, self._member(STUDENTS[13]).person_id, Extension(excused=True), "In hospital")

    def _comment(self) -> None:
        service, ta = self._days_ago(8.1), self._member(TAS[1])
        for (slug, problem, kind), text in COMMENTS.items():
            groups = mistakes.list_mistakes(service, self._assignments[slug], problem, 1).groups
            for group in [each for each in groups if each.behaviour.kind == kind][:1]:
                comments.comment_on_mistake(service, ta, self._assignments[slug], group.behaviour.id, text)
        if submission := self._counted(STUDENTS[0], "lists"):
            text = "A line above each predicate that says which arguments must be given would help your reader."
            comments.comment_on_submission(service, ta, self._assignments["lists"], submission, text, ("lists.pl", 1))

    def _answer_requests(self) -> None:
        family, ta = self._assignments["family"], self._member(TAS[0])
        short = [
            (member, grade.submission_id, grade.points)
            for member in map(self._member, STUDENTS[1:])
            if (grade := self._book.grade(member.person_id, family.id)).submission_id
            if grade.points is not None and grade.points <= grade.max_points - 1
        ]
        reasons = {
            7.3: "I uploaded an old copy by mistake. Tom saw the finished one in the lab before the deadline.",
            1.1: "My rules give the answers in the statement for the small family. Why do they fail on another one?",
        }
        for (student, submission, _), (days, reason) in zip(short, reasons.items(), strict=False):
            requests.ask_for_regrade(self._days_ago(days), student, family, submission, reason)
        for student, _, points in short[:1]:
            service = self._days_ago(6.9)
            reason = "One point for the version that I checked in the lab."
            overrides.set_override(service, ta, family, student.person_id, str(points + 1), reason)
            asked, _assignment = requests.list_requests(service, family.course_id, 1)[0][0]
            requests.answer_request(service, ta, family, asked.id, "I remember it, and have added a point.")

    def _mark(self) -> None:
        """Two thirds of the worksheets."""
        service, resolution = self._days_ago(0.9), self._assignments["resolution"]
        tas = {member.person_id: member for member in map(self._member, TAS)}
        distribution.share_out(service, self._member(INSTRUCTOR), resolution, list(tas))
        given = {(HERE / "worksheets" / name).read_bytes(): mark for name, mark in zip(WORKSHEETS, MARKS, strict=True)}
        pieces = distribution.marking_queue(service, resolution, None, 1).pieces
        for number, piece in enumerate(pieces[: len(pieces) * 2 // 3]):
            service = self._days_ago(0.89 - number / 400)
            ta = tas[piece.marker_id or next(iter(tas))]
            mark = given.get(submitted_file(service, ta, resolution, piece.submission_id, "worksheet.png"))
            if mark and piece.state == "unmarked":
                rubric_marks.save_marks(
                    service, ta, resolution, piece.submission_id, {"derivation": rubric_marks.MarkInput(*mark, "")}
                )

    def _member(self, name: str) -> Enrolment:
        return self._members[login_of(name)]

    def _counted(self, name: str, slug: str) -> int | None:
        return self._book.grade(self._member(name).person_id, self._assignments[slug].id).submission_id

    def _days_ago(self, days: float) -> Service:
        moment: datetime = self._book.now - timedelta(days=days)
        return replace(self._service, now=lambda: moment)
