"""The schema's revisions. Every command asks whether the data are current, and only an upgrade waits for Alembic."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import TYPE_CHECKING

from sqlalchemy import Connection, func, inspect, select, text

from grader.model.errors import GraderFault
from grader.storage.database import Database, outages
from grader.storage.grade_revisions import install_triggers, remove_triggers

if TYPE_CHECKING:
    from alembic.config import Config

ADVISORY_LOCK = 0x5EADFA57


def configuration(connection: Connection | None = None) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("grader.migrations")).replace("%", "%%"))
    return config


def known_revisions() -> list[str]:
    """This release's revisions, the newest first."""
    scripts = files("grader.migrations").joinpath("versions").iterdir()
    return sorted((each.name.partition("_")[0] for each in scripts if each.name.endswith(".py")), reverse=True)


def stored_revision(database: Database) -> str | None:
    """None for an empty database. Refuses one that a newer release has written."""
    with database.read() as session:
        stamped = inspect(session.connection()).has_table("alembic_version")
        revision: str | None = session.scalar(text("SELECT version_num FROM alembic_version")) if stamped else None
    if revision is not None and revision not in known_revisions():
        raise GraderFault(
            f"the data were written by a newer release (schema {revision}; this one knows up to "
            f"{known_revisions()[0]}). Install that release again, or restore the backup made before the upgrade."
        )
    return revision


def upgrade(database: Database, revision: str = "head") -> None:
    """Upgrade to the latest revision in one transaction, one process at a time."""
    from alembic import command
    from alembic.runtime.migration import MigrationContext

    head = known_revisions()[0]
    wanted = head if revision == "head" else revision
    with outages(), database.engine.connect() as connection, _alone(connection):
        if MigrationContext.configure(connection).get_current_revision() == wanted:
            return
        remove_triggers(connection)
        command.upgrade(configuration(connection), wanted)
        if wanted == head:
            install_triggers(connection)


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
