"""What must be true afterwards. Each function yields what is not."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import psutil
from sqlalchemy import select

from benchmarks.drill.traffic import Upload
from grader.model.report import Report
from grader.service.context import Service
from grader.storage.files import load_files
from grader.storage.tables.submissions import Run, Submission

KEPT = {"grader.sqlite3", "grader.sqlite3-wal", "grader.sqlite3-shm", "serve.lock", "upgrade.lock", "heartbeat"}


def results(service: Service, uploads: Sequence[Upload], quiet: Mapping[bytes, Report]) -> Iterator[str]:
    """An upload whose answer was lost on the way may have been stored. It is then held to the same as the others."""
    by_content = {upload.sent: upload for upload in uploads}
    stored: dict[bytes, int] = {}
    with service.read() as session:
        for submission in session.scalars(select(Submission)).all():
            [content] = load_files(session, submission.files).values()
            runs = session.scalars(select(Run).filter_by(submission_id=submission.id)).all()
            if content not in by_content or stored.setdefault(content, submission.id) != submission.id:
                yield f"Submission {submission.id} was never sent, or is stored twice."
            elif [run.id for run in runs] != [submission.run_id] or submission.status != "graded":
                yield f"Submission {submission.id} is {submission.status}, with {len(runs)} results."
            elif runs[0].report != quiet[by_content[content].program]:
                yield f"Submission {submission.id} has another report than on a quiet machine."
    for upload in uploads:
        if upload.status == 202 and stored.get(upload.sent) != upload.answer["id"]:
            yield f"Submission {upload.answer['id']} was accepted, and is lost."
        if upload.status not in (202, 503, None):
            yield f"An upload was not clearly refused: {upload.status} {upload.answer}"


def leftovers(*folders: Path) -> Iterator[str]:
    """The drill has a process namespace of its own, so every process but it and the first is one too many."""
    others = [process for process in psutil.process_iter() if process.pid not in (1, os.getpid())]
    for process in psutil.wait_procs(others, 10)[1]:
        yield f"A process is left: {' '.join(process.cmdline())}"
    for path in (path for folder in folders for path in folder.rglob("*")):
        if not path.is_dir() and path.name not in KEPT and ".cache" not in path.parts:
            yield f"A file is left: {path}"
