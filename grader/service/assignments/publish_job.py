"""What `grader assignment publish` does, for the API."""

from datetime import datetime
from typing import Any

from grader.service.assignments.versions import publish
from grader.service.context import Service
from grader.service.gradebook.losses import LowersGrades
from grader.storage.files import load_files


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    with service.read() as session:
        files = load_files(session, arguments["files"])
    due_at = arguments["due_at"] and datetime.fromisoformat(arguments["due_at"])
    service = service.confirming(arguments.get("confirmed"))
    try:
        published = publish(
            service, arguments["course"], arguments["slug"], files, due_at=due_at, actor_id=arguments["actor"]
        )
    except LowersGrades as error:
        return {"refused": str(error), "confirmation": error.confirmation}
    return {"version": published.version.number}
