"""Importing a class's work, giving it late days, and setting aside what was a mistake."""

from flask import request
from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from grader.course.policy_form import MOST_DAYS
from grader.model.errors import BadInput
from grader.service.submissions import class_import, setting_aside, untimed_work
from grader.service.submissions.import_changes import Held
from grader.web import access, current
from grader.web.api.base import FileForm, Time, UploadedFile, answers, blueprint, uploaded_file
from grader.web.pages.submissions.class_import import allow_a_class

IMPORTS = f"{current.ASSIGNMENT_PATH}/imports"
SUBMISSION = f"{current.ASSIGNMENT_PATH}/submissions/<int:submission>"
_BY_PIECE = TypeAdapter(dict[str, str])


class ClassZip(FileForm):
    file: UploadedFile = Field(description='A learning system\'s "download all" zip.')
    roster: UploadedFile = Field(description="The same system's list of people, such as Moodle's grading worksheet.")
    assign: str = Field("{}", description='JSON: whose each piece is, as in `{"team7 (103)": "ada; bob"}`.')
    choose: str = Field("{}", description="JSON: which file of a piece is its program.")


class Trial(BaseModel):
    preview: bool = Field(False, description="Only say what would change.")


class Piece(BaseModel):
    piece: str | None = Field(description="What the zip calls its author.")
    students: list[str] = Field(description="Their logins.")
    remark: str | None = Field(description="What is corrected, what is in doubt, or why it is left out.")
    files: list[str] = Field([], description="Those to `choose` from.")


class ImportOutcome(BaseModel):
    system: str
    added: list[Piece]
    corrected: list[Piece]
    doubtful: list[Piece] = Field(description="Those with students are imported for them.")
    left_out: list[Piece]
    known: int = Field(description="How many the assignment had already.")


class Import(BaseModel):
    id: int
    system: str
    created_at: Time
    counting: int
    set_aside: int


class Imports(BaseModel):
    items: list[Import]


class UntimedSubmission(BaseModel):
    id: int
    students: list[str]
    called_late: bool | None
    days: int | None = Field(description="Those that staff have given it.")
    pending: bool


class UntimedSubmissions(BaseModel):
    items: list[UntimedSubmission]


class LateDays(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    days: int | None = Field(ge=0, le=MOST_DAYS, description="0 waives them, and null takes them back.")
    submissions: list[int] | None = Field(None, description="By default, all that are pending.")


class Reason(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    reason: str


class Changed(BaseModel):
    submissions: int


@blueprint.url_value_preprocessor
def _allow_a_class(endpoint: str | None, _values: object) -> None:
    if endpoint == "api.import_class":
        allow_a_class()


@blueprint.post(IMPORTS)
@access.instructor
@answers(ImportOutcome, errors=(409, 413), form=ClassZip, tags=["imports"])
def import_class(course: str, assignment: str, query: Trial) -> ImportOutcome:
    """Import a class's work. Importing again corrects, and adds only what is new. For instructors."""
    service, viewer, found = current.on_assignment()
    roster, by_hand = request.files.get("roster"), class_import.ByHand(_by_piece("assign"), _by_piece("choose"))
    planned = class_import.preview_import(service, found, *uploaded_file(), roster.read() if roster else None, by_hand)
    if not query.preview:
        class_import.import_hand_ins(service, found, planned, viewer.person_id)
    return ImportOutcome(
        system=planned.system,
        added=[_piece(planned, each) for each in planned.new],
        corrected=[_piece(planned, each) for each in planned.corrected],
        doubtful=[
            Piece(piece=each.piece, students=[one.login for one in each.people], remark=each.why, files=[*each.files])
            for each in planned.questions
        ],
        left_out=[Piece(piece=what, students=[], remark=why) for what, why in planned.skipped],
        known=planned.known,
    )


@blueprint.get(IMPORTS)
@access.instructor
@answers(Imports, tags=["imports"])
def list_imports(course: str, assignment: str) -> Imports:
    """An assignment's imports, the newest first. For instructors."""
    items = [
        Import(id=each.id, system=each.system, created_at=each.created_at, counting=counting, set_aside=aside)
        for each, counting, aside in setting_aside.list_imports(current.service(), current.assignment())
    ]
    return Imports(items=items)


@blueprint.get(f"{current.ASSIGNMENT_PATH}/late-days")
@access.instructor
@answers(UntimedSubmissions, tags=["imports"])
def list_untimed(course: str, assignment: str) -> UntimedSubmissions:
    """Imported work without a time, unless its system called it on time. For instructors."""
    items = [
        UntimedSubmission(
            id=submission.id,
            students=[each.login for each in students],
            called_late=submission.called_late,
            days=submission.days_late,
            pending=waits,
        )
        for submission, students, waits in untimed_work.list_untimed(current.service(), current.assignment())
    ]
    return UntimedSubmissions(items=items)


@blueprint.post(f"{current.ASSIGNMENT_PATH}/late-days")
@access.instructor
@answers(Changed, errors=(409,), tags=["imports"])
def give_late_days(course: str, assignment: str, json: LateDays) -> Changed:
    """Say how late imported work was, or waive its lateness. For instructors."""
    service, viewer, found = current.on_assignment()
    return Changed(submissions=untimed_work.give_all(service, found, json.submissions, json.days, viewer.person_id))


@blueprint.put(f"{IMPORTS}/<int:number>/set-aside")
@access.instructor
@answers(Changed, errors=(409,), tags=["imports"])
def set_import_aside(course: str, assignment: str, number: int, json: Reason) -> Changed:
    """Keep an import's submissions, but count them for nothing. For instructors."""
    service, viewer, found = current.on_assignment()
    return Changed(submissions=setting_aside.set_import_aside(service, found, number, json.reason, viewer.person_id))


@blueprint.delete(f"{IMPORTS}/<int:number>/set-aside")
@access.instructor
@answers(Changed, errors=(409,), tags=["imports"])
def restore_import(course: str, assignment: str, number: int) -> Changed:
    """Make an import count again. For instructors."""
    service, viewer, found = current.on_assignment()
    return Changed(submissions=setting_aside.restore_import(service, found, number, viewer.person_id))


@blueprint.put(f"{SUBMISSION}/set-aside")
@access.instructor
@answers(Changed, errors=(409,), tags=["submissions"])
def set_submission_aside(course: str, assignment: str, submission: int, json: Reason) -> Changed:
    """Keep a submission, but count it for nothing. It uses no attempt. For instructors."""
    setting_aside.set_aside(current.service(), current.assignment(), submission, json.reason, current.person().id)
    return Changed(submissions=1)


@blueprint.delete(f"{SUBMISSION}/set-aside")
@access.instructor
@answers(Changed, errors=(409,), tags=["submissions"])
def restore_submission(course: str, assignment: str, submission: int) -> Changed:
    """Make a submission count again. For instructors."""
    setting_aside.restore(current.service(), current.assignment(), submission, current.person().id)
    return Changed(submissions=1)


def _by_piece(field: str) -> dict[str, str]:
    try:
        return _BY_PIECE.validate_json(request.form.get(field) or "{}")
    except ValidationError as error:
        raise BadInput(f"`{field}` is a JSON object with a string for each piece.") from error


def _piece(planned: class_import.ImportPlan, held: Held) -> Piece:
    logins = [planned.members[each].login for each in held.authors]
    return Piece(piece=held.piece, students=logins, remark=held.correction or None)
