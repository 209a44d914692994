"""What the editor opens, and handing in what was typed there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.model.files import Files, is_attachment
from grader.model.report import Report
from grader.model.text import source_bytes
from grader.service.context import Service
from grader.service.errors import NotFound
from grader.service.forms import editable_text, typed_file
from grader.service.submissions.results import read_result, submitted_files
from grader.service.submissions.student_pages import StatementPage, handout
from grader.service.submissions.uploads import take_form_upload
from grader.storage.tables.assignments import Assignment
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.submissions import Submission

STARTER = 0
"""In place of an attempt's submission id."""


@dataclass(frozen=True)
class EditorPage:
    handout: StatementPage
    attempt: int
    """The submission that is open, or `STARTER`."""
    texts: Mapping[str, str]
    others: Sequence[str]
    """The attempt's files that cannot be edited. They are handed in again as they are."""
    report: Report | None

    @property
    def attempt_ids(self) -> list[int]:
        return [each.submission.id for each in self.handout.attempts]

    @property
    def number(self) -> int:
        """0 for the starter."""
        return [STARTER, *self.attempt_ids].index(self.attempt)


def has_editor(assignment: Assignment) -> bool:
    return not all(map(is_attachment, assignment.version.submit))


def open_editor(service: Service, viewer: Enrolment, assignment: Assignment, attempt: int | None) -> EditorPage:
    """By default on the viewer's last attempt. A file that the attempt lacks comes from the starter."""
    if not has_editor(assignment):
        raise NotFound("This assignment has no program to edit.")
    statement = handout(service, viewer, assignment)
    own = [STARTER, *(each.submission.id for each in statement.attempts)]
    attempt = own[-1] if attempt is None else attempt
    if attempt not in own:
        raise NotFound(f"You have no attempt with the number {attempt}.")
    starter = statement.assignment.material.folder("starter")
    files = {name: starter.get(name, b"") for name in statement.assignment.submit if not is_attachment(name)}
    files |= _files_of(service, viewer, attempt)
    texts = {name: text for name, data in files.items() if (text := editable_text(name, data)) is not None}
    report = read_result(service, viewer.person_id, attempt).report if attempt else None
    return EditorPage(statement, attempt, texts, [name for name in files if name not in texts], report)


def hand_in(
    service: Service,
    viewer: Enrolment,
    assignment: Assignment,
    attempt: int,
    texts: Mapping[str, str],
    attached: Sequence[tuple[str, bytes]],
    accepted_warnings: str,
    arrived_at: datetime | None,
) -> Submission:
    """`attached` are pictures or PDFs, which take the place of those in the attempt that was opened."""
    files = {
        name: data
        for name, data in _files_of(service, viewer, attempt).items()
        if editable_text(name, data) is None and not (attached and is_attachment(name))
    }
    files |= {name: source_bytes(name, typed_file(text)) for name, text in texts.items()}
    return take_form_upload(service, viewer, assignment, [*files.items(), *attached], accepted_warnings, arrived_at)


def _files_of(service: Service, viewer: Enrolment, attempt: int) -> Files:
    return submitted_files(service, viewer.person_id, attempt) if attempt else {}
