"""Comments by staff: on a submission, on one of its lines, or on a mistake and so on all who make it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.course.policy import GradedAssignment
from grader.model.errors import BadInput
from grader.model.text import source_text
from grader.service import audit
from grader.service.context import Service
from grader.service.dashboard.mistake_versions import comments_by_mistake, regrade_examples
from grader.service.errors import Forbidden, NotFound
from grader.service.forms import typed_text
from grader.service.submissions.visibility import find_submission
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.behaviours import Behaviour, RunBehaviour
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import Comment
from grader.storage.tables.submissions import ProblemScore, Run, Submission


class VisibleComment(NamedTuple):
    comment: Comment
    problem: str | None
    """For a comment on a mistake."""


def comment_on_submission(
    service: Service,
    author: Enrolment,
    assignment: Assignment,
    submission_id: int,
    text: str,
    place: tuple[str, int] | None = None,
) -> None:
    """`place` is a file's name and a line of it."""
    comment = Comment(submission_id=submission_id, text=typed_text(text, "a comment"))
    with service.write() as session:
        submission = find_submission(session, author, assignment, submission_id)
        if place:
            comment.file, comment.line = place
            source = source_text(comment.file, load_files(session, submission.files).get(comment.file, b""))
            if not source or not 0 < comment.line <= len(source.removesuffix("\n").split("\n")):
                raise BadInput(f"{comment.file} has no line {comment.line}.")
        _add(service, session, author, assignment, comment, f"submission {submission_id}")


def comment_on_mistake(service: Service, author: Enrolment, assignment: Assignment, mistake_id: int, text: str) -> None:
    comment = Comment(behaviour_id=mistake_id, text=typed_text(text, "a comment"))
    with service.write() as session:
        mistake = find_mistake(session, assignment, mistake_id)
        _add(service, session, author, assignment, comment, f"a mistake in {mistake.problem}")
        regrade_examples(session, service.now(), assignment)


def withdraw_comment(service: Service, viewer: Enrolment, assignment: Assignment, comment_id: int) -> Comment:
    with service.write() as session:
        comment = session.scalar(select(Comment).filter_by(id=comment_id, assignment_id=assignment.id))
        if comment is None:
            raise NotFound("There is no such comment. It may have been withdrawn already.")
        if not may_withdraw(viewer, comment):
            raise Forbidden("Only its author or an instructor can withdraw a comment.")
        session.delete(comment)
        summary = f"Withdrew a comment by {comment.author.name} in {assignment.slug}"
        audit.record(session, service.now(), audit.Actor.of(viewer), "comment.withdraw", summary, text=comment.text)
        return comment


def may_withdraw(viewer: Enrolment, comment: Comment) -> bool:
    return viewer.role == "instructor" or viewer.person_id == comment.author_id


def find_mistake(session: Session, assignment: Assignment, mistake_id: int) -> Behaviour:
    mistake = session.scalar(select(Behaviour).filter_by(id=mistake_id, assignment_id=assignment.id))
    if mistake is None or mistake.kind is None:
        raise NotFound(f"{assignment.slug} has no mistake {mistake_id}.")
    return mistake


def comments_on(
    session: Session, submission_ids: Collection[int], assignments: Iterable[GradedAssignment]
) -> dict[int, list[VisibleComment]]:
    """By submission, oldest first. One on a mistake survives a regrade, and shows if `assignments` show its problem."""
    problems = {(assignment.id, problem.id) for assignment in assignments for problem in assignment.problems}
    found: dict[int, list[VisibleComment]] = defaultdict(list)
    own = select(Submission.id, Comment).join(Comment).where(Submission.id.in_(submission_ids))
    for submission_id, comment in session.execute(own):
        found[submission_id].append(VisibleComment(comment, None))
    on_mistakes = comments_by_mistake()
    shared = (
        select(Submission.id, Comment, Behaviour.problem)
        .select_from(Submission)
        .join(Run, (Run.submission_id == Submission.id) & (Run.id <= Submission.run_id))
        .join(RunBehaviour)
        .join(Behaviour)
        .join(on_mistakes, on_mistakes.c.behaviour_id == Behaviour.id)
        .join(Comment, Comment.id == on_mistakes.c.comment_id)
        .join(ProblemScore, (ProblemScore.run_id == Submission.run_id) & (ProblemScore.problem == Behaviour.problem))
        .where(Submission.id.in_(submission_ids))
    )
    for submission_id, comment, problem in session.execute(shared).unique():
        if (comment.assignment_id, problem) in problems:
            found[submission_id].append(VisibleComment(comment, problem))
    return {key: sorted(shown, key=lambda each: each.comment.id) for key, shown in found.items()}


def _add(
    service: Service, session: Session, author: Enrolment, assignment: Assignment, comment: Comment, subject: str
) -> None:
    comment.assignment_id, comment.author_id, comment.created_at = assignment.id, author.person_id, service.now()
    session.add(comment)
    summary = f"Commented on {subject} of {assignment.slug}"
    audit.record(session, comment.created_at, audit.Actor.of(author), "comment.add", summary, text=comment.text)
