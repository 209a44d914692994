"""`Service`: the database, queue, clock, sandbox and mailer that every use case is given."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Protocol, Self

from sqlalchemy.orm import Session

from grader.model.errors import GraderFault
from grader.model.runner import Runner
from grader.storage.database import Database

ANY_LOSSES = "any"


class Queue(Protocol):
    def wake(self, workers: int) -> None:
        """Tell so many workers that there are jobs. Never raises: the sweeper makes up for a lost call."""


class MailUnavailable(GraderFault):
    """The mail server is down, or takes no mail from us just now."""


class MailPutOff(MailUnavailable):
    """The server asks us to send one mail later. It may well take the others."""


class Mailer(Protocol):
    def connect(self) -> AbstractContextManager[Callable[[str, str, str], bool]]:
        """Gives `send(address, subject, text)`, which is False if that mail is refused for good. See `MailPutOff`."""


def system_time() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True)
class Service:
    database: Database
    queue: Queue
    now: Callable[[], datetime] = system_time
    sandbox: Runner | None = None
    """Workers and commands have one. The site has none, and queues a job instead."""
    public_url: str = "http://127.0.0.1:8000"
    """Where people reach the site, without a final slash."""
    mailer: Mailer | None = None
    confirmed: str | None = None
    """The losses that an action may cause: the `confirmation` of a `LowersGrades`, or `ANY_LOSSES`."""
    locates: bool = False
    """Whether wrong work is searched for its faulty lines."""

    def confirming(self, confirmed: str | None) -> Self:
        return replace(self, confirmed=confirmed)

    @property
    def runner(self) -> Runner:
        if self.sandbox is None:
            raise GraderFault("this process has no sandbox")
        return self.sandbox

    def read(self) -> AbstractContextManager[Session]:
        return self.database.read()

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction. Workers hear of its jobs only after it has committed.

        One that is in a course's audit log raises `LowersGrades` if it lowers grades that are not `confirmed`.
        """
        with self.database.write() as session:
            yield session
            if entries := session.info.get("audit"):
                from grader.service.gradebook.losses import require_confirmation  # which imports this module

                require_confirmation(self, session, entries)
        if jobs := session.info.get("jobs"):
            self.queue.wake(jobs)


def wake_after_commit(session: Session, jobs: int = 1) -> None:
    session.info["jobs"] = session.info.get("jobs", 0) + jobs
