"""What 0.1.0 imported with a made-up time is known as such after the upgrade."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from grader.storage.tables.submissions import ClassImport, Submission
from grader.wiring import database
from grader.wiring.settings import Settings

# Uploads of the stored course, turned into what its imports left: background jobs, and an entry in the log.
AS_IMPORTED = """
UPDATE jobs SET priority = 2 WHERE kind = 'grade' AND submission_id IN (1, 2, 4, 5, 6);
UPDATE submissions SET arrived_at = (SELECT due_at FROM assignments WHERE slug = 'proofs') WHERE id = 4;
UPDATE jobs SET created_at = (SELECT arrived_at FROM submissions WHERE id = 4) WHERE submission_id = 4;
INSERT INTO audit_entries (course_id, action, summary, details, created_at) VALUES
    (1, 'archive.import', 'Imported 2 submissions to tiny from Canvas', '{}', '2026-10-04 00:00:00.000000'),
    (1, 'archive.import', 'Imported 1 submission to proofs from Moodle', '{}', '2026-10-04 00:00:00.000000'),
    (1, 'archive.import', 'Imported 0 submissions to proofs from Moodle', '{}', '2026-10-04 01:00:00.000000'),
    (1, 'archive.import', 'Imported 2 submissions to proofs from Moodle', '{}', '2026-10-04 02:00:00.000000');
"""


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_made_up_times_are_marked_and_true_ones_stay(request, kind, tmp_path):
    url = request.getfixturevalue("postgres").new_database() if kind == "postgresql" else None
    settings = Settings(data=tmp_path, database_url=url)
    stored = tmp_path / "backup" if url else settings.embedded_file
    shutil.copyfile(Path(__file__).parent / "0.1.0/backup.sqlite3", stored)
    with closing(sqlite3.connect(stored)) as connection:
        connection.executescript(AS_IMPORTED)
    if url:
        database.restore(settings, stored)
    with closing(database.open_current(settings)) as opened, opened.read() as session:
        imported = select(Submission.id, ClassImport.system, Submission.is_timed).join(ClassImport)
        assert session.execute(imported.order_by(Submission.id)).all() == [
            (1, "Canvas", False),
            (2, "Canvas", False),
            (4, "Moodle", False),
            (5, "Moodle", True),
            (6, "Moodle", True),
        ]
        assert len(session.scalars(select(ClassImport.id)).all()) == 3
