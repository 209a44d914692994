"""A draft from a solution file, and the answers to its questions. A worker writes its files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from sqlalchemy.orm import Session

from grader.authoring.drafting import read_solution, title_for
from grader.intake.archive import is_packed
from grader.intake.limits import SUBMISSION
from grader.intake.naming import not_loaded
from grader.model.errors import BadInput
from grader.model.text import source_bytes
from grader.model.wording import as_code, listed
from grader.service.assignments import drafts
from grader.service.assignments.drafting_job import Drafted, Request
from grader.service.context import Service
from grader.service.courses.courses import check_slug, lock_course
from grader.service.errors import Conflict, NotFound
from grader.service.forms import typed_text
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.spec.folder import STATEMENT, YAML
from grader.storage.files import store_files
from grader.storage.tables.courses import Enrolment
from grader.storage.tables.drafts import Draft
from grader.storage.tables.jobs import Job


@dataclass(frozen=True)
class Questions:
    draft: Draft
    job: Job

    @property
    def request(self) -> Request:
        return Request.model_validate(self.job.arguments)

    @property
    def is_waiting(self) -> bool:
        return self.job.state in UNFINISHED

    @property
    def drafted(self) -> Drafted:
        """Without questions while it waits, and if the job failed."""
        return Drafted.model_validate(self.job.result or {"questions": (), "written": self.request.written})

    @property
    def edited(self) -> list[str]:
        """The files that were changed by hand, and that drafting again would replace."""
        written, files = self.drafted.written, self.draft.files
        replaced = {*written, YAML, STATEMENT} - {f"solution/{self.request.file}"}
        return sorted(path for path in replaced if files.get(path) != written.get(path))


def questions_of(draft: Draft) -> Questions | None:
    """None unless the draft began as a solution file."""
    return Questions(draft, draft.questions) if draft.questions else None


def start(service: Service, editor: Enrolment, uploads: Sequence[tuple[str, bytes]], slug: str, title: str) -> str:
    """Make a draft of an assignment's folder in an archive, or of a solution with the files that it loads."""
    if len(uploads) == 1 and is_packed(*uploads[0]):
        return drafts.upload(service, editor, *uploads[0], slug)
    SUBMISSION.enforce("The upload", entries=len(uploads), size=sum(len(data) for _, data in uploads))
    beside = {PurePosixPath(name.replace("\\", "/")).name: data for name, data in uploads}
    name = _solution_among(beside)
    _, file, text = read_solution(name, beside.pop(name))
    slug = slug.strip() or re.sub(r"[^a-z0-9]+", "-", PurePosixPath(file).stem.lower()).strip("-")
    check_slug(slug, "an assignment")
    title = " ".join(typed_text(title, "a title", required=False).split()) or title_for(slug)
    with service.write() as session:
        now = service.now()
        draft = drafts.store_draft(session, now, editor, slug, {f"solution/{file}": source_bytes(file, text)}, None)
        manifest = store_files(session, beside)
        request = Request(editor=editor.id, slug=slug, digest=draft.digest, file=file, beside=manifest, title=title)
        _queue(session, now, editor, draft, request)
    return slug


def answer(service: Service, editor: Enrolment, slug: str, answers: Mapping[str, str], *, replace_edits: bool) -> None:
    """Draft again, from the solution as it is now. `answers` are by id; an empty one takes its suggestion."""
    with service.write() as session:
        lock_course(session, editor.course_id)
        draft = drafts.find_draft(session, editor.course, slug)
        if (questions := questions_of(draft)) is None:
            raise NotFound(f"The draft of {slug} did not begin as a solution file, so it has no questions.")
        if questions.is_waiting:
            raise Conflict("A worker is still drafting with the last answers. Send these again in a moment.")
        if questions.edited and not replace_edits:
            raise Conflict(f"This would replace the changes to {listed(as_code(questions.edited))}. Confirm it first.")
        changes = {
            "editor": editor.id,
            "digest": draft.digest,
            "answers": _merged(questions, answers),
            "written": questions.drafted.written,
        }
        _queue(session, service.now(), editor, draft, questions.request.model_copy(update=changes))


def _merged(questions: Questions, answers: Mapping[str, str]) -> dict[str, str]:
    """Without those that repeat a suggestion, which is then free to follow the other answers."""
    merged, asked = dict(questions.request.answers), {each.id: each for each in questions.drafted.questions}
    for id_, typed in answers.items():
        if (question := asked.get(id_)) is None:
            raise Conflict("The questions have changed meanwhile. Read them again.")
        text = " ".join(typed_text(typed, "an answer", required=False).split("\n"))
        if text and question.choices and text not in question.choices:
            raise BadInput(f"{question.text}: answer with one of {', '.join(as_code(question.choices))}.")
        merged.pop(id_, None)
        if text and text != question.suggestion:
            merged[id_] = text
    return merged


def _solution_among(files: Mapping[str, bytes]) -> str:
    if not files:
        raise BadInput("Choose a file first.")
    unloaded = [name for name in files if not_loaded([name], [files[other] for other in files if other != name])]
    if len(unloaded) != 1:
        raise BadInput("Send one solution file, and beside it only the files that it loads.")
    return unloaded[0]


def _queue(session: Session, now: datetime, editor: Enrolment, draft: Draft, request: Request) -> None:
    arguments = request.model_dump(mode="json")
    draft.questions = enqueue_job(
        session, now, "draft_solution", arguments, course_id=editor.course_id, person_id=editor.person_id
    )
