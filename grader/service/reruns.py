"""What a regrade's scores would do to a gradebook."""

from collections.abc import Mapping
from dataclasses import replace
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from grader.course.grades import Grade, Standing, derive
from grader.course.policy import Terms
from grader.service.grades import Gradebook

TOLERANCE = 1e-9


class Rerun(NamedTuple):
    """A submission's run that counts now, if it has one, and the regrade's run."""

    old_run: int | None
    old_score: float | None
    new_run: int
    new_score: float


def rescored(book: Gradebook, assignment_id: int, reruns: Mapping[int, Rerun]) -> dict[int, Standing]:
    """The standings of those who get a new score. Deriving a whole class would take seconds."""
    scores = {key: rerun.new_score for key, rerun in reruns.items() if rerun.new_score != rerun.old_score}
    found = {}
    for person, standing in book.standings.items():
        attempts = standing.grades[assignment_id].work.attempts
        if own := {attempt.id: scores[attempt.id] for attempt in attempts if attempt.id in scores}:
            found[person] = _remembered(book.terms, standing, assignment_id, own)[1]
    return found


@cached(LRUCache(8192), key=lambda _, standing, key, scores: (id(standing), key, *scores.items()), lock=Lock())
def _remembered(terms: Terms, standing: Standing, key: int, scores: Mapping[int, float]) -> tuple[Standing, Standing]:
    """A preview is paged and reloaded. The old standing is kept too, so that its `id` cannot pass to another."""
    return standing, _derived_again(terms, standing, key, scores)


def _derived_again(terms: Terms, standing: Standing, assignment_id: int, scores: Mapping[int, float]) -> Standing:
    grades, work = standing.grades, standing.grades[assignment_id].work
    if plain := _is_plain(grades[assignment_id]):
        grades = {assignment_id: grades[assignment_id]}
    elif not any(attempt.failed for attempt in work.attempts):
        # Then no grace day moves, and other assignments matter only if they spent some.
        grades = {key: grade for key, grade in grades.items() if key == assignment_id or grade.grace_days}
    attempts = [
        each._replace(score=scores[each.id], failed=False) if each.id in scores else each for each in work.attempts
    ]
    record = {key: grade.work for key, grade in grades.items()} | {assignment_id: work._replace(attempts=attempts)}
    after = derive(replace(terms, tasks={key: terms.tasks[key] for key in grades}), record)
    return (standing if plain else after)._replace(grades={**standing.grades, **after.grades})


def _is_plain(grade: Grade) -> bool:
    """No attempt failed or came late, so this grade depends on its own scores alone."""
    due = grade.task.policy.due
    return not any(attempt.failed or (due and attempt.arrived > due) for attempt in grade.work.attempts)


def _is_lower(before: Standing, after: Standing) -> bool:
    changed = ((before.grades[key], new) for key, new in after.grades.items() if new is not before.grades[key])
    return any((new.points or 0) < (old.points or 0) for old, new in changed)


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
            if _is_lower(book.standings[person], after)
            for attempt in after.grades[assignment_id].work.attempts
        }
        if not harmful & chosen.keys():
            return chosen
        chosen = {key: rerun for key, rerun in chosen.items() if key not in harmful}
