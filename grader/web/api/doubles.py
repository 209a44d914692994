"""Members who have two accounts, and merging them."""

from pydantic import BaseModel, ConfigDict, Field

from grader.service.courses import doubles, merging
from grader.web import access, current
from grader.web.api.base import answers, blueprint


class Double(BaseModel):
    name: str
    keep: str = Field(description="The login that is best kept.")
    other: str
    reason: str
    certain: bool = Field(description="The student id and the name agree, and nothing stands in the way.")
    obstacle: str | None
    outcome: str = Field(description="What would become of the other account.")


class Doubles(BaseModel):
    items: list[Double]


class MergeRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    keep: str = Field(description="The login that gets the work of both.")
    other: str


class Merged(BaseModel):
    outcome: str = Field(description="What became of the other account.")


@blueprint.get("/courses/<course>/doubles")
@access.instructor
@answers(Doubles, tags=["courses"])
def list_doubles(course: str) -> Doubles:
    """Pairs of members who seem to be one person. For instructors."""
    found = doubles.list_doubles(current.service(), current.course().id, actor_id=current.person().id)
    items = [
        Double(
            name=merge.kept.person.name,
            keep=merge.kept.person.login,
            other=merge.other.person.login,
            reason=reason,
            certain=is_certain,
            obstacle=merge.obstacle,
            outcome=merge.sign_in,
        )
        for merge, reason, is_certain in found
    ]
    return Doubles(items=items)


@blueprint.post("/courses/<course>/merges")
@access.instructor
@answers(Merged, errors=(409,), tags=["courses"])
def merge_members(course: str, json: MergeRequest) -> Merged:
    """Merge two members who are one person. It cannot be undone. For instructors."""
    pairs = [(json.keep, json.other)]
    return Merged(outcome=merging.merge(current.service(), current.course().id, pairs, actor_id=current.person().id)[0])
