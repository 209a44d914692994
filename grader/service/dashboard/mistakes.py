"""A class's mistakes, grouped by how the attempts that count behave."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.course.counted_results import as_of, counted_report
from grader.model.files import Files
from grader.model.report import Report
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.dashboard.mistake_versions import comments_by_mistake
from grader.service.dashboard.repairs import RepairGroup, repair_groups
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Student, gradebook
from grader.service.locating.locations import with_locations
from grader.service.marking.distribution import are_names_hidden
from grader.service.paging import Page
from grader.service.submissions.comments import find_mistake
from grader.service.submissions.visibility import find_submission
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.behaviours import Behaviour, RunBehaviour
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import Comment
from grader.storage.tables.submissions import Run, Submission

FEWEST_TO_SUSPECT = 5


@dataclass(frozen=True)
class Group:
    behaviour: Behaviour
    students: int


@dataclass(frozen=True)
class SuspectProblem:
    """A problem that most students fail on the same case."""

    group: Group
    """The largest of the groups that do."""
    students: int
    out_of: int
    remedy: str | None
    """Names the key of assignment.yaml that would accept them."""


@dataclass(frozen=True)
class Mistakes:
    groups: Sequence[Group]
    page: Page
    comments: Mapping[int | None, int]
    """How many there are, by behaviour."""
    suspects: Sequence[SuspectProblem]
    repairs: Sequence[RepairGroup]


@dataclass(frozen=True)
class Mistake:
    behaviour: Behaviour
    members: Mapping[int, Sequence[Student]]
    """By submission."""
    comments: Sequence[Comment]
    example_id: int | None
    report: Report | None
    """The example's, cut to this problem."""
    files: Files


def list_mistakes(service: Service, assignment: Assignment, problem: str, page_number: int) -> Mistakes:
    on_mistakes = comments_by_mistake()
    commented = select(on_mistakes.c.behaviour_id, func.count()).join(Comment, Comment.id == on_mistakes.c.comment_id)
    with service.read() as session:
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
        groups = groups_in(session, assignment, work)
        suspects = suspects_among(session, assignment, groups)
        repairs = repair_groups(session, work, problem)
        comments = dict(
            session.execute(
                commented.where(Comment.assignment_id == assignment.id).group_by(on_mistakes.c.behaviour_id)
            ).all()
        )
    wrong = [group for group in groups if group.behaviour.kind and problem in ("", group.behaviour.problem)]
    page = Page.of(len(wrong), page_number)
    return Mistakes(page.rows(wrong), page, comments, suspects, repairs)


def open_mistake(
    service: Service, viewer: Enrolment, assignment: Assignment, mistake_id: int, example_id: int | None
) -> Mistake:
    with service.read() as session:
        behaviour = find_mistake(session, assignment, mistake_id)
        book = gradebook(session, service.now(), assignment.course)
        work = counted_work(book, assignment.id)
        showing = select(Submission.id).join(RunBehaviour, RunBehaviour.run_id == Submission.run_id)
        ids = set(session.scalars(showing.where(RunBehaviour.behaviour_id == mistake_id, Submission.id.in_(work))))
        members = {key: students for key, students in work.items() if key in ids}
        on_mistakes = comments_by_mistake()
        written = select(on_mistakes.c.comment_id).where(on_mistakes.c.behaviour_id == mistake_id)
        comments = session.scalars(select(Comment).where(Comment.id.in_(written)).order_by(Comment.id)).all()
        if not members:
            return Mistake(behaviour, members, comments, None, None, {})
        # The first in the alphabet would give a hidden name away.
        first = min(members) if are_names_hidden(session, assignment.id) else next(iter(members))
        chosen = example_id if example_id in members else first
        example = find_submission(session, viewer, assignment, chosen)
        assert example.run is not None
        graded = book.rules.assignments[assignment.id]
        report = as_of(book.now, graded, counted_report(graded, example.run.report))
        problems = tuple(problem for problem in report.problems if problem.id == behaviour.problem)
        report = report.model_copy(update={"problems": problems})
        report = with_locations(session, example.run.id, report, for_staff=True)
        return Mistake(behaviour, members, comments, example.id, report, load_files(session, example.files))


def groups_in(session: Session, assignment: Assignment, work: Mapping[int, Sequence[Student]]) -> list[Group]:
    """The students grouped by behaviour, right programs included, with the largest group first.

    Problems that the grader no longer checks are left out.
    """
    shown = select(RunBehaviour.behaviour_id, func.count()).join(Submission, Submission.run_id == RunBehaviour.run_id)
    sizes: Counter[int] = Counter()
    # A pair's submission is counted once among all, and once more among the pairs'.
    for ids in (list(work), [key for key, students in work.items() if len(students) > 1]):
        counted = shown.where(Submission.id.in_(ids)).group_by(RunBehaviour.behaviour_id)
        sizes.update(dict(session.execute(counted).all()))
    checked = [each["id"] for each in assignment.version.problems if each["check"] != "manual"]
    current = select(Behaviour).where(Behaviour.id.in_(sizes), Behaviour.problem.in_(checked))
    behaviours = session.scalars(current.order_by(Behaviour.id))
    return sorted((Group(each, sizes[each.id]) for each in behaviours), key=lambda group: -group.students)


def suspects_among(session: Session, assignment: Assignment, groups: Sequence[Group]) -> list[SuspectProblem]:
    """Problems that most students fail alike. Only first findings are compared, as the rest may differ."""
    graded: Counter[str] = Counter()
    alike: dict[tuple[str, str, str | None], list[Group]] = defaultdict(list)
    for group in groups:
        each = group.behaviour
        graded[each.problem] += group.students
        if each.kind:
            alike[each.problem, each.kind, each.query].append(group)
    suspects = []
    for (problem, _, _), same in alike.items():
        students = sum(each.students for each in same)
        if students >= FEWEST_TO_SUSPECT and 2 * students > graded[problem]:
            remedy = _remedy(session, assignment, same[0].behaviour)
            suspects.append(SuspectProblem(same[0], students, graded[problem], remedy))
    return suspects


def _remedy(session: Session, assignment: Assignment, behaviour: Behaviour) -> str | None:
    problem = load_version(session, assignment.version).problems.get(behaviour.problem)
    if problem is None:
        return None
    latest = select(func.max(RunBehaviour.run_id)).filter_by(behaviour_id=behaviour.id).scalar_subquery()
    report = session.scalars(select(Run).where(Run.id == latest)).one().report
    return problem.accepting_key(next(each.findings for each in report.problems if each.id == behaviour.problem))
