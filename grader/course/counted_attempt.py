"""What an attempt earns, and which of a student's attempts counts: the best after its late penalty, or the last."""

from collections.abc import Mapping, Sequence

from grader.course.late_penalty import ON_TIME, Lateness
from grader.course.policy import Attempt, GradedAssignment, StudentWork


def counted_attempt(
    assignment: GradedAssignment, work: StudentWork, attempts: Sequence[Attempt], lateness: Mapping[int, Lateness]
) -> Attempt | None:
    """One of these `attempts`, or None until one is graded. They are compared with the marks so far."""
    counted, best = None, (-1.0, False, 0.0)
    is_marked = assignment.by_hand.keys() <= work.marks.keys()
    for attempt in attempts:
        if attempt.score is None:
            continue
        late = lateness.get(attempt.id, ON_TIME)
        # Of equal attempts the later counts, since it may hold a better proof, unless its marks would lose more.
        worth = (
            round(earned(assignment, work, attempt, lateness), 9),
            not late.is_unknown,
            0 if is_marked else -late.penalty(assignment),
        )
        if assignment.policy.counts == "last" or worth >= best:
            counted, best = attempt, worth
    return counted


def earned(
    assignment: GradedAssignment, work: StudentWork, attempt: Attempt, lateness: Mapping[int, Lateness]
) -> float:
    """A graded attempt's score and the student's marks, after the late penalty."""
    late = lateness.get(attempt.id, ON_TIME)
    points = late.reduced(attempt.score or 0, assignment)
    for problem in assignment.by_hand if work.marks else ():
        own = later_lateness(assignment, work, problem, late, lateness) or late
        points += own.reduced(work.marks.get(problem, 0), assignment)
    return points


def later_lateness(
    assignment: GradedAssignment, work: StudentWork, problem: str, late: Lateness, lateness: Mapping[int, Lateness]
) -> Lateness | None:
    """That of the attempt whose mark this is, if it costs more than `late`. A mark never sheds its penalty."""
    own = lateness.get(work.marked_attempts.get(problem, 0))
    return own if own and own.penalty(assignment) > late.penalty(assignment) else None
