"""`python -m tests.releases.record_jobs FOLDER` copies a release's course, and leaves a job of every kind waiting.

Run it with that release's code, after `record`.
"""

import shutil
import sys
import tempfile
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from sqlalchemy import delete

from grader.model.query import Query
from grader.service.accounts import password_mail
from grader.service.accounts.people import find_person
from grader.service.assignments import drafts, publish_request, solution_drafts
from grader.service.assignments.folder_zip import zipped
from grader.service.context import Service
from grader.service.courses.courses import find_enrolment
from grader.service.lti import connections
from grader.service.queries import queries
from grader.service.queue.handlers import enqueue_job
from grader.service.regrades import regrades
from grader.service.submissions import similarity
from grader.storage import transfer
from grader.storage.database import Database
from grader.storage.tables import lti
from tests.fixtures.campus import RIGHT, TINY, Clock, CountingQueue
from tests.fixtures.publishing import publish_uncompiled


def queue_every_kind(service):
    """The course has uploads waiting already."""
    with service.read() as session:
        ines = find_enrolment(session, "logic", find_person(session, "ines@example.edu").id)
        bob = find_person(session, "bob@example.edu")
    tiny = publish_uncompiled(service, "logic", "tiny", TINY)
    regrades.start(service, tiny, ines.person_id)
    similarity.compare(service, tiny, ines.person_id)
    queries.ask_submission(service, ines, tiny, 1, Query(text="warm(Colour)"))
    publish_request.send(service, ines, "sent.zip", zipped("sent", TINY), None, None)
    drafts.upload(service, ines, "drafted.zip", zipped("drafted", TINY))
    solution_drafts.start(service, ines, [("colours.pl", RIGHT)], "", "")
    drafts.try_out(service, ines, "drafted", [("tiny.pl", RIGHT)])
    with service.write() as session:
        now = service.now()
        password_mail._queue(session, now, [bob.id], ines.course_id, ines.person_id)
        enqueue_job(session, now, "demo", {"course": "logic"}, course_id=ines.course_id)
        # Without a column, there is nothing to send, and so no call to the platform's addresses.
        session.execute(delete(lti.LtiColumn))
        connections.schedule_sync(session, now, session.get_one(lti.LtiContext, 1), timedelta())


if __name__ == "__main__":
    folder, clock = Path(sys.argv[1]), Clock()
    clock.advance(days=3)
    with tempfile.TemporaryDirectory() as data:
        copy = shutil.copy(folder / "backup.sqlite3", data)
        with closing(Database(f"sqlite:///{copy}")) as database:
            queue_every_kind(Service(database, CountingQueue(), clock))
            transfer.back_up(database, folder / "waiting-jobs.sqlite3")
