"""Unpublishing, removing and restoring assignments."""

from pydantic import BaseModel, ConfigDict, Field

from grader.service.assignments import withdrawal
from grader.storage.tables.assignments import Assignment, State
from grader.web import access, current
from grader.web.api.base import answers, blueprint
from grader.web.api.paging import ByName, Page, page


class StateChange(BaseModel):
    model_config = ConfigDict(extra="forbid")

    state: State = Field(description="Only a `published` assignment is shown and counted. All work is kept.")


class AssignmentState(StateChange):
    id: str
    title: str


class WithdrawnAssignments(Page):
    items: list[AssignmentState]


@blueprint.get("/courses/<course>/withdrawn")
@access.instructor
@answers(WithdrawnAssignments, tags=["assignments"])
def list_withdrawn(course: str, query: ByName) -> WithdrawnAssignments:
    """The unpublished and the removed assignments, by id. For instructors."""
    found = (each.assignment for each in withdrawal.list_withdrawn(current.service(), current.course()))
    items = [_state(each) for each in query.of(found, lambda each: each.slug)]
    return page(WithdrawnAssignments, items, "id", query.limit)


@blueprint.put("/courses/<course>/assignments/<slug>/state")
@access.instructor
@answers(AssignmentState, errors=(409,), tags=["assignments"])
def set_assignment_state(course: str, slug: str, json: StateChange) -> AssignmentState:
    """Unpublish, remove or restore an assignment. For instructors."""
    actor_id = current.person().id
    return _state(withdrawal.set_state(current.service(), current.course(), slug, json.state, actor_id=actor_id))


def _state(assignment: Assignment) -> AssignmentState:
    return AssignmentState(id=assignment.slug, title=assignment.title, state=assignment.state)
