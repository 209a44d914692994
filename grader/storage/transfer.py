"""Whole databases, copied. A backup is a SQLite file, whichever database it came from."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, URL, Connection, DateTime, MetaData, Table, event, func, select
from sqlalchemy.exc import DatabaseError
from sqlalchemy.schema import sort_tables

from grader.model.errors import BadInput
from grader.storage.base import Moment
from grader.storage.database import Database, Unavailable, outages
from grader.storage.grade_revisions import install_triggers, remove_triggers
from grader.storage.migrate import known_revisions, stored_revision, upgrade
from grader.storage.tables.grade_cache import CACHE_TABLES

BATCH = 100


def back_up(source: Database, path: Path) -> None:
    """Write a consistent snapshot while the service runs. The file appears atomically."""
    if path.exists():
        raise BadInput(f"{path} exists already. A backup never replaces a file.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}.") from error
    try:
        with closing(Database(URL.create("sqlite", database=str(partial)))) as target:
            copy_all(source, target)
            with outages(), closing(target.engine.raw_connection()) as connection:
                # Unlike a file in WAL mode, this one can be read from a read-only disk.
                connection.cursor().execute("PRAGMA journal_mode=DELETE")
        partial.rename(path)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def open_backup(path: Path) -> Iterator[Database]:
    url = URL.create("sqlite", database=path.absolute().as_uri(), query={"mode": "ro", "uri": "true"})
    with closing(Database(url)) as backup:
        try:
            with backup.read() as session:
                verdict = session.connection().exec_driver_sql("PRAGMA quick_check").scalar()
            sound = verdict == "ok" and stored_revision(backup) is not None
        except (DatabaseError, Unavailable):
            sound = False
        if not sound:
            raise BadInput(f"{path} is damaged, or was not written by `grader backup`.")
        yield backup


def copy_all(source: Database, target: Database) -> int:
    """Copy every row into a database that has none, in one transaction. Returns how many.

    Tables are read from the databases themselves, so this works at every revision. The grade cache is left behind.
    """
    revision = stored_revision(source)
    if revision is None:
        raise BadInput(f"{source} holds no data.")
    if stored_revision(target) not in (None, revision):
        raise BadInput(f"{target} is in use already. Name an empty database.")
    upgrade(target, revision)
    with outages(), _snapshot(source) as reading, target.write() as session:
        writing = session.connection()
        originals, copies = _tables(reading), _tables(writing)
        if any(writing.scalar(select(func.count()).select_from(table)) for table in copies.values()):
            raise BadInput(f"{target} is in use already. Name an empty database.")
        if target.is_sqlite:
            writing.exec_driver_sql("PRAGMA defer_foreign_keys=ON")
        order = sort_tables(copies.values(), skip_fn=lambda key: bool(key.deferrable))
        remove_triggers(writing)
        count = sum(_copy(reading, originals[table.name], writing, table) for table in order)
        if revision == known_revisions()[0]:
            install_triggers(writing)
        return count


def _copy(reading: Connection, original: Table, writing: Connection, copy: Table) -> int:
    count = 0
    rows = reading.execute(select(original).order_by(*original.primary_key).execution_options(yield_per=BATCH))
    for batch in rows.mappings().partitions():
        writing.execute(copy.insert(), [dict(row) for row in batch])
        count += len(batch)
    if writing.dialect.name == "postgresql" and (key := copy.autoincrement_column) is not None:
        writing.execute(select(func.setval(func.pg_get_serial_sequence(copy.name, key.name), func.max(key))))
    return count


@contextmanager
def _snapshot(database: Database) -> Iterator[Connection]:
    with database.engine.connect() as connection:
        if not database.is_sqlite:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


def _tables(connection: Connection) -> dict[str, Table]:
    schema = MetaData()

    @event.listens_for(schema, "column_reflect")
    def mean_the_same_on_both(inspector: object, table: Table, column: dict[str, Any]) -> None:
        if isinstance(column["type"], DateTime):
            column["type"] = Moment()
        elif isinstance(column["type"], JSON):
            column["type"] = JSON(none_as_null=True)

    schema.reflect(connection, only=lambda name, _: name not in ("alembic_version", *CACHE_TABLES))
    return dict(schema.tables)
