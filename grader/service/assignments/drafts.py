"""Writing an assignment on the site. A worker verifies each change, and students see none until it is published."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from grader import intake, spec
from grader.authoring.drafting import open_questions
from grader.course.policy import Policy
from grader.course.policy_form import read_policy
from grader.intake.entries import inner_path
from grader.model.errors import BadInput, Mistake
from grader.model.files import Files, digest, is_clutter
from grader.model.report import Report
from grader.model.text import source_bytes, source_text
from grader.service.assignments.folder_zip import folder_in
from grader.service.assignments.mutants_job import Mutants
from grader.service.assignments.verify_job import DraftVerification
from grader.service.assignments.versions import load_version_files, make_current
from grader.service.context import Service
from grader.service.courses.courses import check_slug, lock_course
from grader.service.errors import Conflict, NotFound
from grader.service.queue.handlers import enqueue_job
from grader.service.queue.jobs import UNFINISHED
from grader.spec.folder import YAML, canonical
from grader.storage.files import load_files, store_files
from grader.storage.tables.assignments import IS_PUBLISHED, Assignment
from grader.storage.tables.courses import Course, Enrolment
from grader.storage.tables.drafts import Draft


@dataclass(frozen=True)
class OpenDraft:
    draft: Draft
    files: Files
    published: Assignment | None
    changed: list[str]
    """The files that differ from the published version's."""

    @property
    def verdict(self) -> DraftVerification | None:
        """None until a worker has verified these files."""
        result = self.draft.verification.result
        return DraftVerification.model_validate(result) if result else None

    @property
    def mutants(self) -> Mutants | None:
        """None until every mutant has been graded, which happens only if verification agrees."""
        result = self.draft.mutation.result
        return Mutants.model_validate(result) if result else None

    @property
    def open_questions(self) -> list[Mistake]:
        return open_questions(self.files)

    def line_of(self, mistake: Mistake) -> str:
        """The text that a mistake points at, if there is any."""
        lines = dict(enumerate(source_text(mistake.file, self.files.get(mistake.file, b"")).split("\n"), start=1))
        return lines.get(mistake.line or 0, "").strip()

    @property
    def is_overtaken(self) -> bool:
        """Whether another version was published after the draft began."""
        return self.published is not None and self.published.version_id != self.draft.base_version_id


def list_drafts(service: Service, course: Course) -> tuple[list[Draft], list[Assignment]]:
    with service.read() as session:
        return (
            list(session.scalars(select(Draft).filter_by(course_id=course.id).order_by(Draft.slug))),
            list(
                session.scalars(
                    select(Assignment).filter_by(course_id=course.id).where(IS_PUBLISHED).order_by(Assignment.slug)
                )
            ),
        )


def open_draft(service: Service, course: Course, slug: str) -> OpenDraft:
    with service.read() as session:
        draft, published = find_draft(session, course, slug), _published(session, course, slug)
        before = published.version.files if published else draft.files
        changed = sorted(path for path in {*before, *draft.files} if before.get(path) != draft.files.get(path))
        return OpenDraft(draft, load_files(session, draft.files), published, changed)


def is_waiting(service: Service, course: Course, slug: str, step: str) -> bool:
    with service.read() as session:
        draft = find_draft(session, course, slug)
        job = getattr(draft, step) if step in ("questions", "verification", "mutation", "trial") else None
        return job is not None and job.state in UNFINISHED


def upload(service: Service, editor: Enrolment, name: str, data: bytes, slug: str = "", seen: str | None = None) -> str:
    """Make a draft of a zip, or replace the one whose digest is `seen`. Returns its id, by default the folder's."""
    folder, files = folder_in(name, data)
    slug = slug.strip() or folder
    check_slug(slug, "an assignment")
    with service.write() as session:
        store_draft(session, service.now(), editor, slug, files, seen)
    return slug


def begin(service: Service, editor: Enrolment, assignment: Assignment, number: int) -> None:
    """Make a draft of a published version."""
    with service.write() as session:
        store_draft(
            session, service.now(), editor, assignment.slug, load_version_files(session, assignment, number), None
        )


def edit_unpublished(service: Service, editor: Enrolment, slug: str) -> None:
    """Make a draft of an unpublished assignment, unless it has one."""
    with service.write() as session:
        lock_course(session, editor.course_id)
        assignment = _published(session, editor.course, slug)
        if assignment is None or assignment.state == "removed":
            raise NotFound(f"This course has no assignment {slug}.")
        if not session.scalar(select(Draft.id).filter_by(course_id=editor.course_id, slug=slug)):
            store_draft(session, service.now(), editor, slug, load_files(session, assignment.version.files), None)


def edit(service: Service, editor: Enrolment, slug: str, seen: str, path: str, text: str | None) -> str:
    """Write one file, or with `text` of None remove it. Returns its path as it is kept."""
    inner = inner_path(path.strip())
    if inner is None or is_clutter(inner):
        raise BadInput(f"`{path}` cannot be the name of a file here. Write one such as `samples/red_cut.pl`.")
    with service.write() as session:
        files = dict(load_files(session, find_draft(session, editor.course, slug).files))
        path = next((known for known in files if canonical(known) == canonical(inner)), inner)
        if clash := next((each for each in files if each.startswith(f"{path}/") or path.startswith(f"{each}/")), None):
            raise BadInput(f"There cannot be both `{path}` and `{clash}`.")
        if text is not None:
            files[path] = source_bytes(path, text.replace("\r\n", "\n"))
        elif canonical(path) == YAML:
            raise BadInput(f"An assignment cannot do without {YAML}.")
        else:
            files.pop(path, None)
        store_draft(session, service.now(), editor, slug, files, seen)
    return path


def try_out(service: Service, editor: Enrolment, slug: str, uploads: Sequence[tuple[str, bytes]]) -> None:
    """Grade files against the draft as a student's upload would be. No submission is made."""
    opened = open_draft(service, editor.course, slug)
    loaded = spec.load(opened.files, slug)
    files = intake.receive(uploads, intake.Wanted.of(loaded)).files
    with service.write() as session:
        draft = _locked(session, editor.course, slug, opened.draft.digest)
        arguments = {"slug": slug, "assignment": draft.files, "files": store_files(session, files)}
        draft.trial = enqueue_job(
            session, service.now(), "try_draft", arguments, course_id=editor.course_id, person_id=editor.person_id
        )


def trial_of(service: Service, draft: Draft) -> tuple[Report, Files] | None:
    """The report on the last trial, and the files that it is about."""
    if draft.trial is None or draft.trial.arguments is None or "report" not in (result := draft.trial.result or {}):
        return None
    with service.read() as session:
        return Report.model_validate(result["report"]), load_files(session, draft.trial.arguments["files"])


def publish(
    service: Service, editor: Enrolment, slug: str, seen: str, opens: str, due: str, *, despite_disagreements: bool
) -> Assignment:
    """Publish a draft. `opens` and `due` are form text, and are stored with it so that it never opens early."""
    policy = read_policy(Policy(), {"opens": opens, "due": due}, editor.course.timezone)
    policy.validate()
    opened = open_draft(service, editor.course, slug)
    if opened.verdict is None or opened.verdict.mistakes:
        raise Conflict("A draft can be published once it has been verified and has no mistakes.")
    if opened.verdict.disagreements and not despite_disagreements:
        raise Conflict("Verification disagrees with this draft. Fix it, or tick the box to publish it all the same.")
    loaded = spec.load(opened.files, slug)
    with service.write() as session:
        if opened.draft.digest != seen:
            raise changed_meanwhile(opened.draft)
        session.delete(_locked(session, editor.course, slug, seen))
        times = {"due_at": policy.due, "opens_at": policy.opens}
        return make_current(
            session, service.now(), editor.course_id, opened.files, loaded, actor_id=editor.person_id, **times
        )


def discard(service: Service, course: Course, slug: str) -> None:
    with service.write() as session:
        session.execute(delete(Draft).filter_by(course_id=course.id, slug=slug))


def store_draft(session: Session, now: datetime, editor: Enrolment, slug: str, files: Files, seen: str | None) -> Draft:
    """Start a draft, or replace the files of the one whose digest is `seen`, and have a worker verify it."""
    lock_course(session, editor.course_id)
    if seen is not None:
        draft = _locked(session, editor.course, slug, seen)
    elif session.scalar(select(Draft.id).filter_by(course_id=editor.course_id, slug=slug)):
        raise Conflict(f"There is already a draft of {slug}. Open it to replace its files, or discard it.")
    else:
        published = _published(session, editor.course, slug)
        draft = Draft(course_id=editor.course_id, slug=slug, base_version_id=published and published.version_id)
    manifest = store_files(session, files)
    arguments: dict[str, Any] = {"slug": slug, "assignment": manifest}
    job = enqueue_job(session, now, "verify_draft", arguments, course_id=editor.course_id, person_id=editor.person_id)
    draft.files, draft.digest, draft.verification, draft.trial = manifest, digest(files), job, None
    draft.editor_id, draft.edited_at = editor.person_id, now
    arguments = {"slug": slug, "course": editor.course_id, "digest": draft.digest}
    draft.mutation, draft.mutants = (
        enqueue_job(session, now, "mutate_draft", arguments, course_id=editor.course_id),
        None,
    )
    session.add(draft)
    return draft


def _locked(session: Session, course: Course, slug: str, seen: str) -> Draft:
    lock_course(session, course.id)
    draft = find_draft(session, course, slug)
    if draft.digest != seen:
        raise changed_meanwhile(draft)
    return draft


def changed_meanwhile(draft: Draft) -> Conflict:
    return Conflict(f"{draft.editor.name} changed this draft meanwhile. Copy what you typed, and reload the page.")


def find_draft(session: Session, course: Course, slug: str) -> Draft:
    query = select(Draft).filter_by(course_id=course.id, slug=slug).execution_options(populate_existing=True)
    if (draft := session.scalar(query)) is None:
        raise NotFound(f"There is no draft of {slug}. It may have been published or discarded.")
    return draft


def _published(session: Session, course: Course, slug: str) -> Assignment | None:
    return session.scalar(select(Assignment).filter_by(course_id=course.id, slug=slug))
