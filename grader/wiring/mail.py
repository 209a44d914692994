"""Mail by SMTP."""

import smtplib
import ssl
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from functools import partial
from urllib.parse import unquote, urlsplit

from grader.service.context import MailUnavailable

_PORTS = {"smtp": 25, "smtp+starttls": 587, "smtps": 465}
_TIMEOUT = 15


@dataclass(frozen=True)
class Smtp:
    url: str = field(repr=False)
    sender: str

    @contextmanager
    def connect(self) -> Iterator[Callable[[str, str, str], bool]]:
        url = urlsplit(self.url)
        address = (url.hostname or "", url.port or _PORTS[url.scheme])
        # Left alone, smtplib would ask DNS for this machine's name, and accept any certificate.
        domain, tls = parseaddr(self.sender)[1].rpartition("@")[2], ssl.create_default_context
        open_server = partial(smtplib.SMTP_SSL, context=tls()) if url.scheme == "smtps" else smtplib.SMTP
        try:
            with open_server(*address, local_hostname=domain, timeout=_TIMEOUT) as server:
                if url.scheme == "smtp+starttls":
                    server.starttls(context=tls())
                if url.username:
                    server.login(unquote(url.username), unquote(url.password or ""))
                yield partial(self._send, server, domain)
        except OSError as error:
            raise MailUnavailable(f"the mail server {url.hostname} took no mail: {error}") from error

    def _send(self, server: smtplib.SMTP, domain: str, to: str, subject: str, text: str) -> bool:
        message = EmailMessage()
        message["From"], message["To"], message["Subject"] = self.sender, to, " ".join(subject.split())
        message["Date"], message["Message-ID"] = formatdate(usegmt=True), make_msgid(domain=domain)
        message["Auto-Submitted"] = "auto-generated"
        message.set_content(text, cte="quoted-printable")
        try:
            server.send_message(message, to_addrs=[to])
        except smtplib.SMTPRecipientsRefused as error:
            if error.recipients[to][0] < 500:  # try again later
                raise
            return False
        except smtplib.SMTPNotSupportedError:  # an address outside ASCII
            return False
        return True
