"""Builds a `Service` from the settings: database, Redis, sandbox and mail."""

from grader.service.context import Service
from grader.wiring.database import open_current
from grader.wiring.logs import configure_logs
from grader.wiring.mail import Smtp
from grader.wiring.queue import RedisQueue
from grader.wiring.settings import Settings, read_settings


def open_service(settings: Settings | None = None, *, sandbox: bool = False, upgrade: bool = False) -> Service:
    """The installation that the environment names. With `sandbox`, it can run code. `upgrade` is `open_current`'s."""
    settings = settings or read_settings()
    configure_logs(settings)
    database = open_current(settings, upgrade=upgrade)
    runner = None
    if sandbox:
        from grader.sandbox import Bubblewrap

        runner = Bubblewrap.from_environment(private=[settings.data])
    mailer = Smtp(settings.smtp_url, settings.mail_from) if settings.smtp_url and settings.mail_from else None
    return Service(
        database,
        RedisQueue(settings),
        sandbox=runner,
        public_url=settings.site_address,
        mailer=mailer,
        locates=settings.locate,
    )
