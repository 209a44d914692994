"""`python -m grader.migrations "Add comments"` drafts the revision that the tables now need."""

import sys
from tempfile import TemporaryDirectory

from alembic import command

from grader.storage.database import Database
from grader.storage.migrate import configuration, known_revisions, upgrade

with TemporaryDirectory() as folder:
    database = Database(f"sqlite:///{folder}/draft.sqlite3")
    upgrade(database)
    with database.engine.begin() as connection:
        number = f"{len(known_revisions()) + 1:04}"
        command.revision(configuration(connection), sys.argv[1], autogenerate=True, rev_id=number)
