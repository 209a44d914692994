"""What a regrade's scores would do to a gradebook."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.course.grades import Grade, rescore
from grader.service.gradebook.grades import Gradebook

TOLERANCE = 1e-9


class Rerun(NamedTuple):
    """A submission's run that counts now, if it has one, and the regrade's run."""

    old_run: int | None
    old_score: float | None
    new_run: int
    new_score: float


def rescored(book: Gradebook, assignment_id: int, reruns: Mapping[int, Rerun]) -> dict[int, Mapping[int, Grade]]:
    """For each student who gets a new score, the grades that it can change, by assignment."""
    scores = {key: rerun.new_score for key, rerun in reruns.items() if rerun.new_score != rerun.old_score}
    return {
        person: rescore(book.rules, student_grades, assignment_id, scores)
        for person, student_grades in book.by_student.items()
        if any(attempt.id in scores for attempt in student_grades.grades[assignment_id].work.attempts)
    }


def never_lowering(book: Gradebook, assignment_id: int, reruns: Mapping[int, Rerun]) -> dict[int, Rerun]:
    """The reruns that lower neither a submission's score nor anyone's grade.

    A grade can fall although no score does: an attempt that had failed may now count as the last one, or spend a grace
    day that a later assignment needed.
    """
    chosen = {key: rerun for key, rerun in reruns.items() if rerun.new_score >= (rerun.old_score or 0) - TOLERANCE}
    while True:
        harmful = {
            attempt.id
            for person, after in rescored(book, assignment_id, chosen).items()
            if any((new.points or 0) < (book.grade(person, key).points or 0) for key, new in after.items())
            for attempt in after[assignment_id].work.attempts
        }
        if not harmful & chosen.keys():
            return chosen
        chosen = {key: rerun for key, rerun in chosen.items() if key not in harmful}
