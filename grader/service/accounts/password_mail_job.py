"""Mails people their links, and waits for a mail server that is down."""

from datetime import datetime, timedelta
from typing import Any

from grader.service.accounts.password_mail import send_links
from grader.service.context import MailUnavailable, Service
from grader.service.queue.handlers import RetryLater

PATIENCE, PAUSE = timedelta(hours=6), timedelta(minutes=2)


def run(service: Service, arguments: dict[str, Any]) -> dict[str, Any]:
    asked_at = datetime.fromisoformat(arguments["asked_at"])
    try:
        if service.mailer is None:
            raise MailUnavailable("this worker has no GRADER_SMTP_URL")
        return send_links(service, arguments["people"], arguments["course"], asked_at)._asdict()
    except MailUnavailable as error:
        if service.now() - asked_at > PATIENCE:
            raise
        raise RetryLater(PAUSE, str(error)) from error
