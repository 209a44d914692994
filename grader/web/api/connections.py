"""A course's connections to learning platforms."""

from pydantic import BaseModel, ConfigDict, Field

from grader.service.lti import connections
from grader.web import access, current
from grader.web.api.base import answers, blueprint


class Connection(BaseModel):
    id: int
    platform: str
    title: str
    roster_note: str | None
    held_drops: list[str] = Field(description="Logins that its roster no longer lists, too many to drop unasked.")
    disputed: list[str] = Field(description="Students whom a launch calls instructors, as Moodle does its TAs.")
    errors: list[str] = Field(description="Why grades have not arrived.")


class Connections(BaseModel):
    items: list[Connection]


class HeldDrops(BaseModel):
    model_config = ConfigDict(extra="forbid")

    count: int = Field(description="The length of `held_drops`, as you saw it.")


@blueprint.get("/courses/<course>/platforms")
@access.instructor
@answers(Connections, tags=["courses"])
def list_connections(course: str) -> Connections:
    """The courses on learning platforms that are connected to this one. For instructors."""
    items = [
        Connection(
            id=each.context.id,
            platform=each.context.platform.name,
            title=each.context.title,
            roster_note=each.context.roster_note,
            held_drops=[person.login for person in each.held],
            disputed=[person.login for person in each.disputed],
            errors=[state.error for state in each.columns if state.error],
        )
        for each in connections.list_connections(current.service(), current.course())
    ]
    return Connections(items=items)


@blueprint.post("/courses/<course>/platforms/<int:context_id>/drops")
@access.instructor
@answers(HeldDrops, errors=(409,), tags=["courses"])
def drop_held(course: str, context_id: int, json: HeldDrops) -> HeldDrops:
    """Drop those whom the platform's roster no longer lists. Their work is kept. For instructors."""
    connections.drop_held(current.service(), current.course(), context_id, json.count, actor_id=current.person().id)
    return json
