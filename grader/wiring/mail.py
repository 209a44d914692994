"""Mail by SMTP."""

import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from functools import partial
from typing import cast
from urllib.parse import unquote, urlsplit

import structlog

from grader.service.context import MailPutOff, MailUnavailable

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_TIMEOUT = 15

log = structlog.get_logger()


@dataclass(frozen=True)
class Smtp:
    url: str = field(repr=False)
    sender: str

    @contextmanager
    def connect(self) -> Iterator[Callable[[str, str, str], bool]]:
        with self._open() as server:
            yield partial(self._send, server)

    def check(self) -> None:
        """Connect, sign in and offer the sender's address, but send nothing. Raises `MailUnavailable`."""
        with self._open() as server:
            server.ehlo_or_helo_if_needed()
            code, answer = server.mail(self.sender)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, answer, self.sender)
            server.rset()

    @property
    def _domain(self) -> str:
        return parseaddr(self.sender)[1].rpartition("@")[2]

    @contextmanager
    def _open(self) -> Iterator[smtplib.SMTP]:
        url = urlsplit(self.url)
        address = (url.hostname or "", url.port or _PORTS[url.scheme])
        # Left alone, smtplib would ask DNS for this machine's name, and accept any certificate.
        tls = ssl.create_default_context
        open_server = partial(smtplib.SMTP_SSL, context=tls()) if url.scheme == "smtps" else smtplib.SMTP
        try:
            with open_server(*address, local_hostname=self._domain, timeout=_TIMEOUT) as server:
                if url.scheme == "smtp+starttls":
                    server.starttls(context=tls())
                if url.username:
                    server.login(unquote(url.username), unquote(url.password or ""))
                yield server
        except OSError as error:
            raise MailUnavailable(f"the mail server {url.hostname} took no mail: {error}") from error

    def _send(self, server: smtplib.SMTP, to: str, subject: str, text: str) -> bool:
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self.sender, to, " ".join(subject.split())
        message["Date"], message["Message-ID"] = formatdate(usegmt=True), make_msgid(domain=self._domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text, cte="quoted-printable")
        try:
            server.send_message(message, to_addrs=[to])
        except smtplib.SMTPRecipientsRefused as error:
            code, answer = error.recipients[to]
        except smtplib.SMTPDataError as error:
            code, answer = error.smtp_code, cast(bytes, error.smtp_error)
        except smtplib.SMTPNotSupportedError:  # an address outside ASCII
            return False
        else:
            return True
        reason = f"{code} {answer.decode(errors='replace')}"
        if code < 500:
            raise MailPutOff(f"the mail server put off the mail to {to}: {reason}")
        log.warning("mail refused", to=to, answer=reason)
        return False
