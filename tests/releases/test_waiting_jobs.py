"""The jobs that a release left waiting are done by every later one."""

from contextlib import closing, nullcontext
from dataclasses import replace
from pathlib import Path

import pytest
from sqlalchemy import select

from grader.service.queue import job_kinds, retries
from grader.storage.tables.jobs import Job
from grader.wiring.database import open_current, restore
from grader.wiring.settings import Settings
from tests.fixtures.campus import grade_queued

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.sqlite3"))


class Outbox(list):
    def connect(self):
        return nullcontext(lambda address, subject, text: self.append(address) or True)


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_waiting_job_of_every_kind_is_done(request, release, database, new_service, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if database == "postgresql" else None
    settings, outbox = Settings(data=tmp_path, database_url=url), Outbox()
    restore(settings, release / "waiting-jobs.sqlite3")
    open_current(settings).close()
    service = replace(new_service(settings.database), mailer=outbox)
    with closing(service.database):
        with service.read() as session:
            waiting = session.scalars(select(Job).filter_by(state="queued")).all()
        assert len({job.kind for job in waiting}) >= 11
        assert {job.kind for job in waiting} <= {*job_kinds.GRADING, *job_kinds.JOB_KINDS}

        service.now.time = max(job.ready_at for job in waiting)
        retries.reclaim(service)
        grade_queued(service)
        with service.read() as session:
            after = session.scalars(select(Job).where(Job.id.in_([job.id for job in waiting]))).all()
    assert [(job.kind, job.error) for job in after if job.state != "done"] == [
        ("sync_platform", "Watching for new grades to send to lms.")
    ]
    assert [job.kind for job in after if "refused" in (job.result or {}) and job.result["refused"]] == []
    assert outbox == ["bob@example.edu"]
