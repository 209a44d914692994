"""Which of a student's attempts counts: the best after its late penalty, or the last."""

from collections.abc import Mapping, Sequence

from grader.course.late_penalty import ON_TIME, Lateness
from grader.course.policy import Attempt, GradedAssignment


def counted_attempt(
    assignment: GradedAssignment, attempts: Sequence[Attempt], lateness: Mapping[int, Lateness], marks: Sequence[float]
) -> Attempt | None:
    """None until an attempt is graded. The `marks` so far are added to each score before the attempts are compared."""
    counted, best = None, (-1.0, False, 0.0)
    marked, is_marked = sum(marks), len(marks) == len(assignment.by_hand)
    for attempt in attempts:
        if attempt.score is None:
            continue
        late = lateness.get(attempt.id, ON_TIME)
        # Of equal attempts the later counts, since it may hold a better proof, unless its marks would lose more.
        worth = (
            round(late.reduced(attempt.score + marked, assignment), 9),
            not late.is_unknown,
            0 if is_marked else -late.penalty(assignment),
        )
        if assignment.policy.counts == "last" or worth >= best:
            counted, best = attempt, worth
    return counted
