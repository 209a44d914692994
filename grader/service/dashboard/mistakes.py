"""A class's mistakes, grouped by how the attempts that count behave."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from grader.model.files import Files
from grader.model.report import Report
from grader.service.context import Service
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Student, gradebook
from grader.service.paging import Page
from grader.service.submissions.comments import find_mistake
from grader.service.submissions.visibility import find_submission
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.behaviours import Behaviour, RunBehaviour
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.feedback import Comment
from grader.storage.tables.submissions import Submission

NEARLY_EVERYONE = 0.8
FEWEST_TO_SUSPECT = 5


@dataclass(frozen=True)
class Group:
    behaviour: Behaviour
    students: int


@dataclass(frozen=True)
class SuspectProblem:
    """A problem that nearly everyone fails on the same case."""

    group: Group
    """The largest of the groups that do."""
    students: int
    out_of: int


@dataclass(frozen=True)
class Mistakes:
    groups: Sequence[Group]
    page: Page
    comments: Mapping[int | None, int]
    """How many there are, by behaviour."""
    suspects: Sequence[SuspectProblem]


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
    commented = select(Comment.behaviour_id, func.count()).filter_by(assignment_id=assignment.id)
    with service.read() as session:
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
        groups = groups_in(session, work)
        comments = dict(session.execute(commented.group_by(Comment.behaviour_id)).all())
    wrong = [group for group in groups if group.behaviour.kind and problem in ("", group.behaviour.problem)]
    page = Page.of(len(wrong), page_number)
    return Mistakes(page.rows(wrong), page, comments, suspects_among(groups))


def open_mistake(
    service: Service, viewer: Enrolment, assignment: Assignment, mistake_id: int, example_id: int | None
) -> Mistake:
    with service.read() as session:
        behaviour = find_mistake(session, assignment, mistake_id)
        work = counted_work(gradebook(session, service.now(), assignment.course), assignment.id)
        showing = select(Submission.id).join(RunBehaviour, RunBehaviour.run_id == Submission.run_id)
        ids = set(session.scalars(showing.where(RunBehaviour.behaviour_id == mistake_id, Submission.id.in_(work))))
        members = {key: students for key, students in work.items() if key in ids}
        comments = session.scalars(select(Comment).filter_by(behaviour_id=mistake_id).order_by(Comment.id)).all()
        if not members:
            return Mistake(behaviour, members, comments, None, None, {})
        chosen = example_id if example_id in members else next(iter(members))
        example = find_submission(session, viewer, assignment, chosen)
        assert example.run is not None
        report = example.run.report
        problems = tuple(problem for problem in report.problems if problem.id == behaviour.problem)
        report = report.model_copy(update={"problems": problems})
        return Mistake(behaviour, members, comments, example.id, report, load_files(session, example.files))


def groups_in(session: Session, work: Mapping[int, Sequence[Student]]) -> list[Group]:
    """The students grouped by behaviour, right programs included, with the largest group first."""
    shown = select(RunBehaviour.behaviour_id, func.count()).join(Submission, Submission.run_id == RunBehaviour.run_id)
    sizes: Counter[int] = Counter()
    # A pair's submission is counted once among all, and once more among the pairs'.
    for ids in (list(work), [key for key, students in work.items() if len(students) > 1]):
        counted = shown.where(Submission.id.in_(ids)).group_by(RunBehaviour.behaviour_id)
        sizes.update(dict(session.execute(counted).all()))
    behaviours = session.scalars(select(Behaviour).where(Behaviour.id.in_(sizes)).order_by(Behaviour.id))
    return sorted((Group(each, sizes[each.id]) for each in behaviours), key=lambda group: -group.students)


def suspects_among(groups: Sequence[Group]) -> list[SuspectProblem]:
    """Problems that nearly everyone fails alike. Only first findings are compared, as the rest may differ."""
    graded: Counter[str] = Counter()
    alike: dict[tuple[str, str, str | None], list[Group]] = defaultdict(list)
    for group in groups:
        each = group.behaviour
        graded[each.problem] += group.students
        if each.kind:
            alike[each.problem, each.kind, each.query].append(group)
    found = (
        SuspectProblem(same[0], sum(each.students for each in same), graded[key[0]]) for key, same in alike.items()
    )
    return [each for each in found if each.students >= max(FEWEST_TO_SUSPECT, NEARLY_EVERYONE * each.out_of)]
