"""Which of a student's attempts counts: the best after its late penalty, or the last."""

from collections.abc import Mapping, Sequence

from grader.course.late_penalty import ON_TIME, Lateness
from grader.course.policy import Attempt, GradedAssignment


def counted_attempt(
    assignment: GradedAssignment, attempts: Sequence[Attempt], lateness: Mapping[int, Lateness], by_hand: float
) -> Attempt | None:
    """None until an attempt is graded. `by_hand` is added to each score before the attempts are compared."""
    counted, best = None, -1.0
    for attempt in attempts:
        if attempt.score is None:
            continue
        worth = lateness.get(attempt.id, ON_TIME).reduced(attempt.score + by_hand, assignment)
        # Of equal attempts the later counts: it may hold a better proof.
        if assignment.policy.counts == "last" or worth >= best - 1e-9:
            counted, best = attempt, worth
    return counted
