"""Ranks an assignment's submissions by similarity."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader import similarity
from grader.intake import is_attachment
from grader.model.files import Files
from grader.model.report import Value
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.gradebook.grades import Student, gradebook
from grader.storage.files import load_contents
from grader.storage.tables.assignments import Assignment, AssignmentVersion
from grader.storage.tables.submissions import Submission


class Side(Value):
    submission: int
    authors: tuple[str, ...]
    """Their names."""


class SimilarPair(Value):
    left: Side
    right: Side
    score: float
    passages: tuple[similarity.Passage, ...]


class SimilarPairs(Value):
    compared: int
    pairs: tuple[SimilarPair, ...]


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        assignment = session.get_one(Assignment, arguments["assignment"])
        book = gradebook(session, service.now(), assignment.course)
        attempts: dict[Student, set[int]] = {}
        authors: defaultdict[int, list[Student]] = defaultdict(list)
        for student in book.students:
            grade = book.grade(student.id, assignment.id)
            if grade.work.attempts:
                attempts[student] = {attempt.id for attempt in grade.work.attempts}
                authors[grade.submission_id or grade.work.attempts[-1].id].append(student)
        work, supplied = _sources(session, authors), _supplied(session, assignment)
        language = load_version(session, assignment.version).language

    def side(submission: int) -> Side:
        return Side(submission=submission, authors=tuple(student.name for student in authors[submission]))

    leads = (
        SimilarPair(left=side(pair.left), right=side(pair.right), score=pair.score, passages=pair.passages)
        for pair in similarity.rank(work, language, supplied)
        # Those who have been partners share code by right.
        if any(attempts[one].isdisjoint(attempts[other]) for one in authors[pair.left] for other in authors[pair.right])
    )
    return SimilarPairs(compared=len(work), pairs=tuple(leads)).model_dump(mode="json")


def _sources(session: Session, submissions: Iterable[int]) -> dict[int, Files]:
    rows = session.execute(select(Submission.id, Submission.files).where(Submission.id.in_(list(submissions))))
    manifests = {key: {name: blob for name, blob in files.items() if not is_attachment(name)} for key, files in rows}
    contents = load_contents(session, (blob for files in manifests.values() for blob in files.values()))
    return {key: {name: contents[blob] for name, blob in manifests[key].items()} for key in sorted(manifests)}


def _supplied(session: Session, assignment: Assignment) -> Files:
    """Students may have started from any version's starter."""
    return {
        f"{version.number}/{name}": data
        for version in session.scalars(select(AssignmentVersion).filter_by(assignment_id=assignment.id)).all()
        for name, data in load_version(session, version).public_files().items()
    }
