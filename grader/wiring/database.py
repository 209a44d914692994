"""Opening, upgrading, restoring and moving an installation's data."""

import fcntl
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

import structlog

from grader.model.errors import BadInput, GraderFault
from grader.service.context import system_time
from grader.storage import migrate, transfer
from grader.storage.database import Database
from grader.wiring.settings import Settings, checked_database_url

log = structlog.get_logger()


def open_database(settings: Settings) -> Database:
    """Open the database without checking or upgrading its schema."""
    if not settings.database_url:
        settings.make_data_folder()
        if settings.moved_file.exists():
            raise BadInput(f"The data in {settings.data} were moved to PostgreSQL. Set GRADER_DATABASE_URL.")
        if not settings.embedded_file.exists():
            # SQLite gives its log the same mode.
            settings.embedded_file.touch(mode=0o600)
    return Database(settings.database)


def open_current(settings: Settings, *, upgrade: bool = False) -> Database:
    """The database, at this release's revision. An older one is backed up, then upgraded.

    An outside database may still be serving other machines, so it is upgraded only with `upgrade`.
    """
    with nullcontext() if settings.database_url else _upgrade_lock(settings):
        database = open_database(settings)
        revision = migrate.stored_revision(database)
        if revision == migrate.known_revisions()[0]:
            return database
        if revision is None:
            migrate.upgrade(database)
        elif settings.database_url and not upgrade:
            raise GraderFault("the data are from an older release. Stop the service, then run `grader migrate`.")
        else:
            _upgrade(settings, database, revision)
        return database


def _upgrade(settings: Settings, database: Database, revision: str) -> None:
    """Back up and upgrade. Refuses while a `grader serve` of the older release is running."""
    try:
        with serve_lock(settings):
            backup = back_up(settings, database, f"before-upgrade-{revision}")
            log.warning("upgrading the database", backup=str(backup))
            migrate.upgrade(database)
    except BadInput as error:
        raise GraderFault(f"the data are from an older release, and need a backup and an upgrade. {error}") from error


def back_up(settings: Settings, database: Database, name: str = "steadfast", folder: Path | None = None) -> Path:
    """Write a backup whose name has the time in it."""
    if folder is None:
        folder = settings.make_data_folder() / "backups"
        with suppress(OSError):  # writing the file then says what is wrong
            folder.mkdir(mode=0o700, exist_ok=True)
    path = folder / f"{name}-{system_time():%Y%m%dT%H%M%S.%fZ}.sqlite3"
    transfer.back_up(database, path)
    return path


def restore(settings: Settings, path: Path) -> int:
    """Fill an empty installation from a backup of this or an earlier release. Returns the number of rows."""
    with transfer.open_backup(path) as backup, closing(open_database(settings)) as database:
        rows = transfer.copy_all(backup, database)
        migrate.upgrade(database)
    return rows


def move(settings: Settings, url: str) -> int:
    """Copy the embedded database to an empty PostgreSQL one, and set it aside. Returns the number of rows."""
    try:
        target = Database(checked_database_url(url))
    except ValueError as error:
        raise BadInput(f"That is not a database's address: {error}.") from None
    if target.is_sqlite:
        raise BadInput("That is not a PostgreSQL address: expected postgresql://USER:PASSWORD@HOST/NAME.")
    if not settings.embedded_file.exists():
        raise BadInput(f"{settings.data} holds no embedded database. Set GRADER_DATA to the folder that does.")
    embedded = settings.model_copy(update={"database_url": None})
    source = open_current(embedded)
    with serve_lock(settings):
        with closing(source), closing(target):
            rows = transfer.copy_all(source, target)
        settings.embedded_file.rename(settings.moved_file)
    return rows


@contextmanager
def _upgrade_lock(settings: Settings) -> Iterator[None]:
    """A file lock, so that only one of several commands creates or upgrades the database."""
    with (settings.make_data_folder() / "upgrade.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@contextmanager
def serve_lock(settings: Settings, *, shared: bool = False) -> Iterator[None]:
    """Keep any other `grader serve` away from this data folder, unless both have it `shared`."""
    settings.make_data_folder()
    with settings.serve_file.open("a") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"`grader serve` is running on {settings.data}. Stop it first.") from None
        yield
