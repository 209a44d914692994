"""Connections and transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DatabaseError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session

from grader.model.errors import GraderFault
from grader.storage.base import Base
from grader.storage.tables import schema

PATIENCE = 20
"""Seconds to wait for SQLite's write lock."""


class Unavailable(GraderFault):
    """The database is down, busy, full or damaged."""


class Database:
    """Rows stay readable after their transaction ends, apart from what was never loaded."""

    def __init__(self, url: str | URL) -> None:
        schema()
        self.url = make_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = _sqlite(self.url) if self.is_sqlite else _postgresql(self.url)
        self._writing = self.engine.execution_options(writing=True)
        self._turn = Lock()

    def __str__(self) -> str:
        """Without any password, which may also be among the URL's options."""
        return str(self.url.database) if self.is_sqlite else self.url.set(query={}).render_as_string()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A transaction that is never committed."""
        with outages(), Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits unless an exception leaves it. SQLite has one writer at a time: keep it short, and never nest."""
        with outages(), self._in_turn(), Session(self._writing, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """Queues this process's writers. SQLite's own busy handler backs off, which lets later writers overtake."""
        if not self.is_sqlite:
            yield
            return
        if not self._turn.acquire(timeout=PATIENCE):
            raise Unavailable("the database is not available: it is locked")
        try:
            yield
        finally:
            self._turn.release()


@contextmanager
def outages() -> Iterator[None]:
    try:
        yield
    except PoolTimeout as error:
        raise Unavailable("the database is not available: all our connections to it are busy") from error
    except (DatabaseError, InterfaceError) as error:
        # SQLite reports a damaged file as a bare DatabaseError. Its other subclasses are our own mistakes.
        gone = isinstance(error, OperationalError | InterfaceError) or error.connection_invalidated
        if not gone and type(error) is not DatabaseError:
            raise
        raise Unavailable(f"the database is not available: {str(error.orig).strip()}") from error


def insert(session: Session, table: type[Base]) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say `on_conflict_do_nothing` or `on_conflict_do_update`."""
    return sqlite.insert(table) if session.get_bind().dialect.name == "sqlite" else postgresql.insert(table)


def _postgresql(url: URL) -> Engine:
    options = {
        "connect_timeout": 5,
        # A server that vanishes without a word is given up on after half a minute.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 30_000,
    }
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={name: value for name, value in options.items() if name not in url.query},
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A pooler reports a process id of its own. It may give the next transaction a server that has prepared nothing.
        if connection.execute("SELECT pg_backend_pid()").fetchone()[0] != connection.info.backend_pid:
            connection.prepare_threshold = None
        connection.rollback()

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A process that stalls inside a transaction must not keep its locks. PgBouncer refuses this as an option of the
        # connection, and would hand a session's setting on to its other clients.
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '30s'")

    return engine


def _sqlite(url: URL) -> Engine:
    # Without `isolation_level`, the driver would begin a transaction only at its first change.
    engine = create_engine(url, connect_args={"timeout": PATIENCE, "isolation_level": None}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        if url.query.get("mode") != "ro":
            connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A reader that turns into a writer fails at once if another wrote meanwhile, so writers queue at the start.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN")

    return engine
