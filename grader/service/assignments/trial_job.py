"""Grades an instructor's files against a draft."""

from typing import Any

from grader import grading, spec
from grader.service.assignments.plan_cache import plan_of
from grader.service.context import Service
from grader.storage.files import load_files


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        assignment, files = load_files(session, arguments["assignment"]), load_files(session, arguments["files"])
    plan = plan_of(service, spec.load(assignment, arguments["slug"]))
    return {"report": grading.grade(plan, files, service.runner, next(iter(files))).model_dump(mode="json")}
