"""What a second look has found, for staff, and adding a found case to a draft."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from grader.grading.second_look import FoundCase, Progress
from grader.model.files import Files
from grader.model.report import Report
from grader.service.assignments.drafts import store_draft
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.service.errors import NotFound
from grader.service.gradebook.counted_work import counted_work
from grader.service.gradebook.grades import Student, gradebook
from grader.service.queue.jobs import UNFINISHED
from grader.spec.examples import with_example
from grader.storage.files import load_files
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.drafts import Draft
from grader.storage.tables.jobs import Job
from grader.storage.tables.second_looks import Look, LookedAt
from grader.storage.tables.submissions import Submission

Work = Mapping[int, Sequence[Student]]
"""Submissions that count, and for whom."""


@dataclass(frozen=True)
class FailedCase:
    number: int
    """From 1, within the version."""
    case: FoundCase
    submission_id: int
    """The one that the case's report is about."""
    failing: Work


@dataclass(frozen=True)
class LookSummary:
    state: str = "waiting"
    """`waiting`, `running`, `capped`, `done` or `failed`."""
    programs: int = 0
    """The attempts that count and were tried on fresh cases."""
    cases: int = 0
    seconds: float = 0
    found: Sequence[FailedCase] = ()
    """Those that an attempt which counts fails, the commonest first."""


def summary_in(session: Session, assignment: Assignment, work: Work) -> LookSummary:
    own = select(Look, Job).join(Job, Job.id == Look.job_id).where(Look.version_id == assignment.version_id)
    if (row := session.execute(own).first()) is None:
        return LookSummary()
    look, job = row
    rows = session.execute(select(LookedAt.submission_id, LookedAt.progress).filter_by(version_id=look.version_id))
    programs = {id_: Progress.model_validate(progress) for id_, progress in rows if id_ in work}
    found = [
        FailedCase(place + 1, FoundCase.model_validate(each), each["submission"], failing)
        for place, each in enumerate(look.found)
        if (failing := {id_: work[id_] for id_, progress in programs.items() if place in progress.fails})
    ]
    counts = [progress.cases for progress in programs.values() if progress.cases or progress.fails]
    found.sort(key=lambda each: -len(each.failing))
    return LookSummary(_state(job), len(counts), sum(counts), look.seconds, found)


def summary(service: Service, assignment: Assignment) -> LookSummary:
    with service.read() as session:
        book = gradebook(session, service.now(), assignment.course)
        return summary_in(session, assignment, counted_work(book, assignment.id))


def open_case(service: Service, assignment: Assignment, version: int, number: int) -> tuple[FailedCase, Report, Files]:
    """With the report that its first program would get, and that program."""
    failed = _find(service, assignment, version, number)
    with service.read() as session:
        files = load_files(session, session.get_one(Submission, failed.submission_id).files)
    return failed, Report.of("", [failed.case.report], []), files


def add_to_draft(service: Service, editor: Enrolment, assignment: Assignment, version: int, number: int) -> None:
    """Add the case to the assignment's draft, which is made from the current version if there is none."""
    case = _find(service, assignment, version, number).case
    with service.write() as session:
        lock_course(session, editor.course_id)
        draft = session.scalar(select(Draft).filter_by(course_id=editor.course_id, slug=assignment.slug))
        source = draft or session.get_one(Assignment, assignment.id).version
        files = with_example(load_files(session, source.files), case.problem, case.key, case.example)
        store_draft(session, service.now(), editor, assignment.slug, files, draft.digest if draft else None)


def _find(service: Service, assignment: Assignment, version: int, number: int) -> FailedCase:
    found = summary(service, assignment).found if version == assignment.version.number else ()
    if (failed := next((each for each in found if each.number == number), None)) is None:
        raise NotFound("No attempt that counts fails this case in the current version.")
    return failed


def _state(job: Job) -> str:
    if job.state in UNFINISHED:
        return "running"
    return "failed" if job.result is None else "capped" if job.result.get("capped") else "done"
