"""The real parts, put together."""

from grader.service.base import Service
from grader.storage.database import Database
from grader.storage.migrate import known_revisions, stored_revision, upgrade
from grader.wiring.logs import configure_logs
from grader.wiring.queue import RedisQueue
from grader.wiring.settings import Settings, read_settings


def open_service(settings: Settings | None = None, *, sandbox: bool = False) -> Service:
    """The installation that the environment names. With `sandbox`, it can run code."""
    settings = settings or read_settings()
    configure_logs(settings)
    database = open_database(settings)
    if stored_revision(database) != known_revisions()[0]:
        upgrade(database)
    runner = None
    if sandbox:
        from grader.sandbox import Bubblewrap

        runner = Bubblewrap.from_environment(private=[settings.data])
    return Service(database, RedisQueue(settings), sandbox=runner, public_url=settings.public_url.rstrip("/"))


def open_database(settings: Settings) -> Database:
    if not settings.database_url:
        settings.make_data_folder()
    return Database(settings.database)
