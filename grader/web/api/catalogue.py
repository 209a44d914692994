"""The assignments that an instructor can start from."""

from pydantic import BaseModel, ConfigDict, Field

from grader import spec
from grader.service.assignments import catalogue
from grader.web import access, current
from grader.web.api.base import answers, blueprint


class CatalogueEntry(BaseModel):
    id: str
    source: str | None = Field(description="One of your other courses, or null for a shipped assignment.")
    title: str
    topic: str
    language: str
    max_points: float


class Catalogue(BaseModel):
    items: list[CatalogueEntry]


class EntrySource(BaseModel):
    model_config = ConfigDict(extra="forbid")

    source: str | None = Field(None, description="One of your other courses. By default, the shipped assignments.")


class EntryPreview(BaseModel):
    title: str
    statement: str = Field(description="In Markdown.")
    rules: dict[str, list[str]] = Field(description="What students read of each problem.")


class CopiedDraft(BaseModel):
    id: str = Field(description="The entry's, with a number added if the course uses that already.")


@blueprint.get("/courses/<course>/catalogue")
@access.instructor
@answers(Catalogue, tags=["assignments"])
def list_catalogue(course: str) -> Catalogue:
    """The assignments of your other courses, and the shipped ones. For instructors."""
    return Catalogue(items=[_entry(each) for each in catalogue.list_entries(current.service(), current.viewer())])


@blueprint.get("/courses/<course>/catalogue/<entry>")
@access.instructor
@answers(EntryPreview, tags=["assignments"])
def read_catalogue_entry(course: str, entry: str, query: EntrySource) -> EntryPreview:
    """An entry's statement and rules. For instructors."""
    loaded = spec.load(catalogue.entry_files(current.service(), current.viewer(), query.source, entry), entry)
    rules = {name: list(loaded.rules(name)) for name in loaded.problems}
    return EntryPreview(title=loaded.title, statement=loaded.statement or "", rules=rules)


@blueprint.post("/courses/<course>/catalogue/<entry>/drafts")
@access.instructor
@answers(CopiedDraft, 201, errors=(409,), tags=["assignments"])
def draft_catalogue_entry(course: str, entry: str, query: EntrySource) -> tuple[CopiedDraft, int]:
    """Make a draft of an entry in this course. For instructors."""
    return CopiedDraft(id=catalogue.draft_from(current.service(), current.viewer(), query.source, entry)), 201


def _entry(entry: catalogue.Entry) -> CatalogueEntry:
    return CatalogueEntry(
        id=entry.slug,
        source=entry.course.slug if entry.course else None,
        title=entry.title,
        topic=entry.topic,
        language=entry.language,
        max_points=entry.max_score,
    )
