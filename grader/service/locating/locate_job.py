"""The job `locate`: searches a run's visible problems, or its hidden ones, for their faulty lines."""

from typing import Any

from grader.grading.locating import locate
from grader.model.report import Location
from grader.model.wording import listed
from grader.service.assignments.plan_cache import plan_of
from grader.service.assignments.versions import load_version_by_id
from grader.service.context import Service
from grader.storage.database import insert
from grader.storage.files import load_files
from grader.storage.tables.locations import RunLocation
from grader.storage.tables.submissions import Run, Submission


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        graded = session.get_one(Run, arguments["run"])
        report = graded.report
        problems = tuple(each for each in report.problems if each.hidden == arguments["hidden"] or not each.findings)
        if not any(problem.can_be_located for problem in problems):
            return {"located": 0}
        files = load_files(session, session.get_one(Submission, graded.submission_id).files)
        assignment = load_version_by_id(session, graded.version_id)
    report = report.model_copy(update={"problems": problems})
    found = locate(plan_of(service, assignment), files, service.runner, report)
    if rows := [_row(graded.id, problem, location) for problem, location in found.items()]:
        with service.write() as session:
            session.connection().execute(insert(session, RunLocation).on_conflict_do_nothing(), rows)
    return {"located": len(found)}


def _row(run_id: int, problem: str, location: Location) -> dict[str, object]:
    change = listed(sorted({edit.kind for edit in location.edits})) if location.edits else None
    stored = location.model_dump_json(exclude_none=True)
    return {"run_id": run_id, "problem": problem, "change": change, "location_json": stored}
