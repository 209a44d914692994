"""The schema's revisions."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from grader.model.errors import GraderFault
from grader.storage.database import Database, outages

ADVISORY_LOCK = 0x5EADFA57


def configuration(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("grader.migrations")).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """This release's revisions, the newest first."""
    return [script.revision for script in ScriptDirectory.from_config(configuration()).walk_revisions()]


def stored_revision(database: Database) -> str | None:
    """None for an empty database. Refuses one that a newer release has written."""
    with database.read() as session:
        revision = MigrationContext.configure(session.connection()).get_current_revision()
    if revision is not None and revision not in known_revisions():
        raise GraderFault(
            f"the data were written by a newer release (schema {revision}; this one knows up to "
            f"{known_revisions()[0]}). Install that release again, or restore the backup made before the upgrade."
        )
    return revision


def upgrade(database: Database, revision: str = "head") -> None:
    """All the way or not at all, and one process at a time."""
    with outages(), database.engine.connect() as connection, _alone(connection):
        command.upgrade(configuration(connection), revision)


@contextmanager
def _alone(connection: Connection) -> Iterator[None]:
    if connection.dialect.name != "sqlite":
        with connection.begin():
            connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
            yield
        return
    # SQLite alters a table by copying it, which foreign keys would forbid. They cannot be switched in a transaction.
    connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    connection.detach()
    with connection.execution_options(writing=True).begin():
        yield
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise GraderFault(f"the upgrade would leave rows of {broken[0]} without their {broken[2]}, and was undone")
