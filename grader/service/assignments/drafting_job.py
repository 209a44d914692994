"""What `grader new` does, for a draft on the site. A question that has no answer yet gets its suggestion."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import Any

from grader.authoring import drafting
from grader.model.errors import BadInput
from grader.model.files import Files, digest
from grader.model.report import Value
from grader.service.assignments.drafts import changed_meanwhile, find_draft, store_draft
from grader.service.context import Service
from grader.service.courses.courses import lock_course
from grader.storage.files import load_files, store_files
from grader.storage.tables.courses import Enrolment


class Request(Value):
    """A job's arguments."""

    editor: int
    """An enrolment."""
    slug: str
    digest: str
    """Of the draft when this was asked for."""
    file: str
    """The solution, under solution/."""
    beside: dict[str, str]
    """The manifest of the files that came with it."""
    title: str
    answers: dict[str, str] = {}  # noqa: RUF012 - pydantic copies it
    """By a question's id: those that differ from its suggestion."""
    written: dict[str, str] = {}  # noqa: RUF012
    """The manifest of the files that were drafted last time."""


class Question(Value):
    id: str
    text: str
    choices: tuple[str, ...]
    suggestion: str | None
    answer: str | None


class Drafted(Value):
    """A job's result."""

    questions: tuple[Question, ...]
    written: dict[str, str]
    refusal: str | None = None
    """Why the draft is as it was. There may be more questions after the last of these."""


class _Interview:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self._times: Counter[str] = Counter()
        self.questions: list[Question] = []

    def __call__(self, asked: drafting.Question) -> str:
        # An answer changes which questions follow, so a question is known by its text and not by its place.
        self._times[asked.text] += 1
        id_ = hashlib.sha256(f"{self._times[asked.text]} {asked.text}".encode()).hexdigest()[:12]
        answer = self._answers.get(id_, asked.suggestion)
        self.questions.append(
            Question(id=id_, text=asked.text, choices=asked.choices, suggestion=asked.suggestion, answer=answer)
        )
        if answer is None:
            raise BadInput("There is no suggestion for the last question. Answer it, and the rest will follow.")
        return answer


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    request = Request.model_validate(arguments)
    interview = _Interview(request.answers)
    try:
        drafted = Drafted(written=_draft(service, request, interview), questions=tuple(interview.questions))
    except BadInput as error:
        drafted = Drafted(written=request.written, questions=tuple(interview.questions), refusal=str(error))
    return drafted.model_dump(mode="json")


def _draft(service: Service, request: Request, interview: _Interview) -> dict[str, str]:
    with service.read() as session:
        course = session.get_one(Enrolment, request.editor).course
        before = load_files(session, find_draft(session, course, request.slug).files)
        beside = load_files(session, request.beside)
    if (solution := before.get(f"solution/{request.file}")) is None:
        raise BadInput(f"The draft no longer has `solution/{request.file}`.")
    written = drafting.draft(request.file, solution, beside, request.title, interview, service.runner)
    files: Files = {**{path: data for path, data in before.items() if path not in request.written}, **written}
    with service.write() as session:
        lock_course(session, course.id)
        draft = find_draft(session, course, request.slug)
        if draft.digest not in (request.digest, digest(files)):
            raise changed_meanwhile(draft)
        if draft.digest != digest(files):
            editor = session.get_one(Enrolment, request.editor)
            store_draft(session, service.now(), editor, request.slug, files, draft.digest)
        return store_files(session, written)
