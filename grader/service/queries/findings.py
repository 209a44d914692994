"""The findings whose query can be run with one click."""

from dataclasses import dataclass

from grader import checks, spec
from grader.model.query import Query
from grader.model.report import Finding, Report
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.forms import LONGEST_TEXT
from grader.service.submissions.results import read_result
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment


@dataclass(frozen=True)
class Runnable:
    name: str
    """As in `sibling:1`, for the first finding of the problem `sibling`."""
    finding: Finding
    query: Query


def runnable_findings(assignment: spec.Assignment, report: Report | None, with_hidden: bool) -> list[Runnable]:
    """`report` is as its reader sees it. Only `with_hidden` are there those that need a hidden database."""
    found, steps = [], checks.steps(assignment.language)
    databases = (None, "", *assignment.databases(with_hidden=with_hidden))
    for graded in report.problems if report else ():
        for number, finding in enumerate(graded.findings if graded.id in assignment.problems else (), start=1):
            query = steps.query_of(assignment.problems[graded.id], finding, assignment.material)
            if query and query.database in databases and len(query.text) <= LONGEST_TEXT:
                found.append(Runnable(f"{graded.id}:{number}", finding, query))
    return found


def query_of_finding(
    service: Service, viewer: Enrolment, assignment: Assignment, submission_id: int, name: str
) -> Query:
    seen = read_result(service, viewer.person_id, submission_id)
    with service.read() as session:
        loaded = load_version(session, assignment.version)
    if seen.submission.assignment_id == assignment.id:
        for each in runnable_findings(loaded, seen.report, viewer.is_staff):
            if each.name == name:
                return each.query
    raise NotFound(f"Submission {submission_id} has no finding `{name[:100]}` that can be run.")
