"""Ranks an assignment's submissions by similarity."""

from collections import defaultdict
from typing import Any

from sqlalchemy import select

from grader import similarity
from grader.intake import is_attachment
from grader.model.report import Value
from grader.service.assignments import load_version
from grader.service.base import Service
from grader.service.grades import gradebook
from grader.storage.files import load_contents
from grader.storage.tables.assignments import Assignment, AssignmentVersion
from grader.storage.tables.submissions import Submission


class Side(Value):
    submission: int
    authors: tuple[str, ...]
    """Their names."""


class Lead(Value):
    left: Side
    right: Side
    score: float
    passages: tuple[similarity.Passage, ...]


class Leads(Value):
    compared: int
    pairs: tuple[Lead, ...]


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        assignment = session.get_one(Assignment, arguments["assignment"])
        book = gradebook(session, service.now(), assignment.course)
        authors: defaultdict[int, dict[int, str]] = defaultdict(dict)
        compared = set()
        for student in book.students:
            grade = book.grade(student.id, assignment.id)
            for attempt in grade.work.attempts:
                authors[attempt.id][student.id] = student.name
            if grade.work.attempts:
                compared.add(grade.submission_id or grade.work.attempts[-1].id)
        rows = session.execute(select(Submission.id, Submission.files).where(Submission.id.in_(compared))).all()
        manifests = {
            key: {name: blob for name, blob in files.items() if not is_attachment(name)} for key, files in sorted(rows)
        }
        contents = load_contents(session, (blob for files in manifests.values() for blob in files.values()))
        # Students may have started from any version's starter.
        versions = session.scalars(select(AssignmentVersion).filter_by(assignment_id=assignment.id)).all()
        supplied = {
            f"{version.number}/{name}": data
            for version in versions
            for name, data in load_version(session, version).public_files().items()
        }
        language = load_version(session, assignment.version).language
    work = {key: {name: contents[blob] for name, blob in files.items()} for key, files in manifests.items()}

    def side(submission: int) -> Side:
        return Side(submission=submission, authors=tuple(authors[submission].values()))

    def attempts(submission: int) -> set[int]:
        return {each.id for person in authors[submission] for each in book.grade(person, assignment.id).work.attempts}

    leads = (
        Lead(left=side(pair.left), right=side(pair.right), score=pair.score, passages=pair.passages)
        for pair in similarity.rank(work, language, supplied)
        if attempts(pair.left).isdisjoint(attempts(pair.right))  # or they have been partners
    )
    return Leads(compared=len(work), pairs=tuple(leads)).model_dump(mode="json")
