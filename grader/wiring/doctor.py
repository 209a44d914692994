"""`grader doctor`: each part of an installation, tried in turn. It changes no data."""

import platform
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import Literal

from grader.model.errors import BadInput, GraderFault
from grader.sandbox import Bubblewrap, prove
from grader.service.context import MailUnavailable, Service
from grader.service.lti.platforms import list_platforms
from grader.service.queue.status import queue_state
from grader.storage.database import Unavailable
from grader.storage.migrate import known_revisions, stored_revision
from grader.wiring.database import open_database
from grader.wiring.mail import Smtp
from grader.wiring.queue import RedisQueue, redis_program
from grader.wiring.settings import Settings
from grader.wiring.sign_on_checks import check_platform, check_provider

GIGABYTE = 1 << 30
OLDEST_LINUX = (5, 14)


@dataclass(frozen=True)
class Diagnosis:
    part: str
    state: Literal["ok", "warning", "fault"]
    text: str


class NeedsAttention(Exception):
    """The part works, but needs attention."""


def examine(settings: Settings) -> Iterator[Diagnosis]:
    runner = Bubblewrap.from_environment(private=[settings.data])
    yield _try("prolog", partial(runner.version, "prolog"))
    yield _try("python", partial(runner.version, "python"))
    yield _try("linux", partial(check_kernel, platform.release()))
    yield _try("sandbox", partial(_sandbox, runner))
    if not settings.database_url:
        yield _try("disk", partial(_disk, settings))
    yield (database := _try("database", partial(_database, settings)))
    yield _try("redis", partial(_redis, settings))
    if database.state == "ok":
        yield _try("queue", partial(_queue, settings))
    if settings.smtp_url:
        yield _try("mail", partial(check_mail, settings))
    if settings.oidc_issuer:
        yield _try("sign-on", partial(check_provider, settings))
    if database.state == "ok":
        with closing(open_database(settings)) as opened:
            registered = list_platforms(Service(opened, RedisQueue(settings)))
        for each in registered:
            yield _try("platform", partial(check_platform, each.name, each.keys_url))


def _try(part: str, check: Callable[[], str]) -> Diagnosis:
    try:
        return Diagnosis(part, "ok", check())
    except NeedsAttention as doubt:
        return Diagnosis(part, "warning", str(doubt))
    except (GraderFault, BadInput) as error:
        return Diagnosis(part, "fault", str(error))


def check_kernel(release: str) -> str:
    if tuple(map(int, re.findall(r"\d+", release)[:2])) < OLDEST_LINUX:
        raise NeedsAttention(
            f"{release} is older than 5.14. A sandbox's limit on processes then counts all those of its user, so "
            "right programs can fail on a busy machine. Upgrade the kernel."
        )
    return release


def check_mail(settings: Settings) -> str:
    assert settings.smtp_url and settings.mail_from
    try:
        Smtp(settings.smtp_url, settings.mail_from).check()
    except MailUnavailable as error:
        raise GraderFault(f"{error}\nCheck GRADER_SMTP_URL and GRADER_MAIL_FROM.") from None
    return f"the server takes mail from {settings.mail_from}; none was sent"


def _sandbox(runner: Bubblewrap) -> str:
    prove(runner)
    return "it keeps code from the files, sockets and processes of this machine"


def _disk(settings: Settings) -> str:
    free = shutil.disk_usage(settings.make_data_folder()).free
    text = f"{free / GIGABYTE:.1f} GB are free in {settings.data}"
    if free < GIGABYTE:
        raise NeedsAttention(f"only {text}. Make room: on a full disk, uploads are refused.")
    return text


def _database(settings: Settings) -> str:
    if not settings.database_url and not settings.embedded_file.exists() and not settings.moved_file.exists():
        raise NeedsAttention(f"there is none yet in {settings.data}. `grader serve` makes it.")
    with closing(open_database(settings)) as database:
        try:
            revision = stored_revision(database)
        except Unavailable as error:
            raise GraderFault(
                f"{error}\nCheck that {database} is running and reachable (GRADER_DATABASE_URL)."
            ) from None
    if revision != known_revisions()[0]:
        raise NeedsAttention(f"{database} is {'from an older release' if revision else 'empty'}. Run `grader migrate`.")
    return f"{database}, schema {revision}"


def _redis(settings: Settings) -> str:
    try:
        RedisQueue(settings).check()
    except GraderFault as error:
        if settings.redis_url:
            raise GraderFault(f"{error}\nStart Redis, or correct GRADER_REDIS_URL.") from None
        return f"not running; `grader serve` starts {redis_program()}"
    return "it answers"


def _queue(settings: Settings) -> str:
    with closing(open_database(settings)) as database:
        state = queue_state(Service(database, RedisQueue(settings)))
    answering = sum(each.answering for each in state.workers)
    text = f"workers: {answering}, waiting: {state.waiting + state.background}, failed: {state.failed}"
    if state.warning:
        raise NeedsAttention(
            f"{text}. {state.warning}" + ("" if answering else " Run `grader serve` or `grader worker`.")
        )
    if state.failed:
        raise NeedsAttention(f"{text}. A course's Queue page gives the causes, and retries them.")
    return text
