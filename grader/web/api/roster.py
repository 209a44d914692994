"""The people in a course."""

from dataclasses import asdict

from pydantic import BaseModel, ConfigDict, Field

from grader.lms.rosters import encoding_warning, read_roster
from grader.service.courses import roster_import
from grader.web import access, current
from grader.web.api.base import FileForm, UploadedFile, answers, blueprint, uploaded_file
from grader.web.api.courses import Role
from grader.web.api.paging import ByName, Page, page


class Member(BaseModel):
    login: str
    name: str
    student_id: str | None
    role: Role
    section: str | None


class Roster(Page):
    items: list[Member]


class RosterFile(FileForm):
    file: UploadedFile = Field(description="Any file that `grader roster import` reads.")


class ImportOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    preview: bool = Field(False, description="Say what would change, and change nothing.")
    drop_absent: bool = Field(False, description="Drop the students whom the file does not list. Their work is kept.")
    drop_most: bool = Field(False, description="Go ahead even if that drops most of the class.")


class RosterChange(BaseModel):
    login: str
    name: str
    detail: str


class RosterChanges(BaseModel):
    added: list[RosterChange]
    updated: list[RosterChange]
    dropped: list[RosterChange]
    absent: list[RosterChange] = Field(description="Students whom the file does not list, and who stay.")
    kept_names: list[RosterChange] = Field(description="People whose name stays, although the file has another.")
    unchanged: int
    warning: str | None = Field(None, description="That the file is not in Unicode, with names as they were read.")


@blueprint.get("/courses/<course>/roster")
@access.staff
@answers(Roster, tags=["courses"])
def list_roster(course: str, query: ByName) -> Roster:
    """The course's people, by login. For staff."""
    items = [
        Member(
            login=each.person.login,
            name=each.person.name,
            student_id=each.student_id,
            role=each.role,
            section=each.section,
        )
        for each in query.of(roster_import.list_roster(current.service(), course), lambda each: each.person.login)
    ]
    return page(Roster, items, "login", query.limit)


@blueprint.post("/courses/<course>/roster")
@access.instructor
@answers(RosterChanges, errors=(409, 413), form=RosterFile, tags=["courses"])
def import_roster(course: str, query: ImportOptions) -> RosterChanges:
    """Import a roster, all of it or none. One that would drop most of the class needs `drop_most`. For instructors."""
    entries = read_roster(data := uploaded_file()[1])
    service, actor_id = current.service(), current.person().id
    outcome = roster_import.import_roster(service, course, entries, actor_id=actor_id, **query.model_dump())
    return RosterChanges.model_validate({**asdict(outcome), "warning": encoding_warning(data, entries)})
