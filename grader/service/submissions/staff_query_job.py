"""One query, asked of a submission and of the solution, each in a sandbox of its own."""

from typing import Any

from grader.checks.prolog import ask
from grader.service.assignments.versions import load_version
from grader.service.context import Service
from grader.storage.files import load_files
from grader.storage.tables.assignments import AssignmentVersion
from grader.storage.tables.submissions import Submission


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        files = load_files(session, session.get_one(Submission, arguments["submission"]).files)
        material = load_version(session, session.get_one(AssignmentVersion, arguments["version"])).material
    return {
        side: ask(material, program, service.runner, arguments["query"], arguments["database"] or None)
        for side, program in (("submission", files), ("solution", material.solution))
    }
