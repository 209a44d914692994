"""Ranks an assignment's submissions by similarity."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader import similarity
from grader.model.files import Files
from grader.model.material import is_public
from grader.model.report import Value
from grader.model.runner import Language
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.gradebook.grades import Student, gradebook
from grader.storage.base import Manifest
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


class IdenticalFiles(Value):
    """A file that is no program, and that several handed in byte for byte."""

    name: str
    sides: tuple[Side, ...]


class SimilarPairs(Value):
    compared: int
    """The submissions that have a program."""
    pairs: tuple[SimilarPair, ...]
    identical: tuple[IdenticalFiles, ...] = ()
    not_read: dict[str, int] | None = None
    """How many files of each name are no program. None in a result from before that was counted."""
    cut_short: int = 0
    """The submissions whose programs are too long to be read whole."""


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
        language, supplied = load_version(session, assignment.version).language, _supplied(session, assignment)
        chosen = select(Submission.id, Submission.files).where(Submission.id.in_(list(authors)))
        manifests = dict(session.execute(chosen.order_by(Submission.id)).all())
        work = _sources(session, manifests, language)
        handed_out = _handed_out(session, assignment)

    def side(submission: int) -> Side:
        return Side(submission=submission, authors=tuple(student.name for student in authors[submission]))

    def are_strangers(left: int, right: int) -> bool:
        """Those who have been partners share their work by right."""
        return any(attempts[one].isdisjoint(attempts[other]) for one in authors[left] for other in authors[right])

    leads = (
        SimilarPair(left=side(pair.left), right=side(pair.right), score=pair.score, passages=pair.passages)
        for pair in similarity.rank(work, language, supplied)
        if are_strangers(pair.left, pair.right)
    )
    others = [
        (key, name, blob)
        for key, files in manifests.items()
        for name, blob in files.items()
        if not similarity.is_source(name, language)
    ]
    holders: defaultdict[str, dict[int, str]] = defaultdict(dict)
    for key, name, blob in others:
        holders[blob].setdefault(key, name)
    identical = (
        IdenticalFiles(name=min(names.values()), sides=tuple(map(side, names)))
        for blob, names in holders.items()
        if blob not in handed_out and any(are_strangers(*pair) for pair in combinations(names, 2))
    )
    return SimilarPairs(
        compared=len(work),
        pairs=tuple(leads),
        identical=tuple(identical),
        not_read=Counter(name for _, name, _ in others),
        cut_short=sum(sum(map(len, files.values())) > similarity.MOST_BYTES for files in work.values()),
    ).model_dump(mode="json")


def _sources(session: Session, manifests: Mapping[int, Manifest], language: Language) -> dict[int, Files]:
    """The programs of the submissions that have any."""
    programs = {
        key: {name: blob for name, blob in files.items() if similarity.is_source(name, language)}
        for key, files in manifests.items()
    }
    contents = load_contents(session, (blob for files in programs.values() for blob in files.values()))
    return {key: {name: contents[blob] for name, blob in files.items()} for key, files in programs.items() if files}


def _handed_out(session: Session, assignment: Assignment) -> set[str]:
    """The digests of every version's public files, such as a blank worksheet."""
    versions = session.scalars(select(AssignmentVersion).filter_by(assignment_id=assignment.id)).all()
    return {blob for version in versions for path, blob in version.files.items() if is_public(path)}


def _supplied(session: Session, assignment: Assignment) -> Files:
    """Students may have started from any version's starter."""
    return {
        f"{version.number}/{name}": data
        for version in session.scalars(select(AssignmentVersion).filter_by(assignment_id=assignment.id)).all()
        for name, data in load_version(session, version).public_files().items()
    }
