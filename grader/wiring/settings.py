"""An installation's settings. docs/operator.md lists them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError, ValidationInfo, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from grader.model.errors import BadInput

MOST_DEFAULT_WORKERS = 8
"""A container sees all the cores of a large host, however few it may use."""
REDIS_URL = r"rediss?://([^/?#]*@)?([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/\d*)?(\?.*)?|redis\+socket://(.*@)?/.+"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="GRADER_", env_ignore_empty=True, frozen=True)

    data: Path = Field(default_factory=lambda: user_data_path("steadfast"))
    database_url: str | None = None
    redis_url: str | None = None
    public_url: str = Field(default="http://127.0.0.1:8000", pattern=r"^https?://[^/]+/?$")
    smtp_url: str | None = Field(default=None, repr=False)
    mail_from: str | None = Field(default=None, validate_default=True)
    proxies: int = Field(default=0, ge=0)
    metrics_token: str | None = Field(default=None, min_length=16)
    workers: int = Field(default_factory=lambda: min(len(os.sched_getaffinity(0)), MOST_DEFAULT_WORKERS), ge=0)
    locate: bool = True
    second_look_seconds: int = Field(default=1800, ge=0)
    web_processes: int = Field(default=1, ge=1)
    log_format: Literal["json", "text"] | None = None
    log_level: Literal["debug", "info", "warning", "error"] | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = None
    oidc_issuer: str | None = Field(default=None, pattern=r"^(https://|http://(127\.0\.0\.1|localhost)(:|/|$))")
    oidc_name: str = "your campus account"
    oidc_trust_email: bool = False

    @field_validator("data")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    @field_validator("database_url")
    @classmethod
    def _supported(cls, url: str | None) -> str | None:
        return url and checked_database_url(url)

    @field_validator("redis_url")
    @classmethod
    def _redis_server(cls, url: str | None) -> str | None:
        if url and not re.fullmatch(REDIS_URL, url):
            raise ValueError("expected redis://:PASSWORD@HOST:PORT/NUMBER, rediss://… or redis+socket:///PATH")
        return url

    @field_validator("oidc_issuer")
    @classmethod
    def _with_client(cls, issuer: str | None, known: ValidationInfo) -> str | None:
        if issuer and not (known.data.get("oidc_client_id") and known.data.get("oidc_client_secret")):
            raise ValueError("it also needs GRADER_OIDC_CLIENT_ID and GRADER_OIDC_CLIENT_SECRET")
        return issuer

    @field_validator("smtp_url")
    @classmethod
    def _mail_server(cls, url: str | None) -> str | None:
        return url and checked_smtp_url(url)

    @field_validator("mail_from")
    @classmethod
    def _sender(cls, sender: str | None, known: ValidationInfo) -> str | None:
        if known.data.get("smtp_url") and not re.fullmatch(r"[^@\r\n]+@[\w.-]+>?", sender or "", re.ASCII):
            raise ValueError("with GRADER_SMTP_URL, expected an address such as grader@example.edu")
        return sender

    @property
    def database(self) -> URL:
        if self.database_url:
            return make_url(self.database_url)
        return URL.create("sqlite", database=str(self.embedded_file))

    @property
    def embedded_file(self) -> Path:
        return self.data / "grader.sqlite3"

    @property
    def moved_file(self) -> Path:
        """The embedded database after a move to PostgreSQL."""
        return self.data / "moved-to-postgresql.sqlite3"

    @property
    def serve_file(self) -> Path:
        """`grader serve` locks it, and leaves the site's address in it."""
        return self.data / "serve.lock"

    @property
    def site_address(self) -> str:
        """Without a final slash. Unless it is set, commands take it from the last `grader serve`."""
        if "public_url" not in self.model_fields_set:
            with suppress(OSError):
                return self.serve_file.read_text() or self.public_url
        return self.public_url.rstrip("/")

    def make_data_folder(self) -> Path:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot use {self.data} for data: {error.strerror}. Set GRADER_DATA.") from error
        return self.data


def checked_database_url(url: str) -> str:
    try:
        if make_url(url).get_backend_name() in ("sqlite", "postgresql", "postgres"):
            return url
    except (ArgumentError, ValueError):
        pass
    raise ValueError("expected postgresql://USER:PASSWORD@HOST/NAME")


def checked_smtp_url(url: str) -> str:
    found = re.fullmatch(r"(smtps?|smtp\+starttls)://([^/?#\[\]]+@)?([\w.-]+|\[[\da-f:]+\])(:[1-6]?\d{1,4})?/?", url)
    if not found or int((found[4] or ":0")[1:]) > 65535:
        raise ValueError("expected smtp+starttls://USER:PASSWORD@HOST:PORT, smtps://… or smtp://HOST")
    if found[1] == "smtp" and found[2]:
        raise ValueError("smtp:// would send the password unencrypted; use smtp+starttls:// or smtps://")
    return url


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Never the values: they may hold passwords.
        mistakes = (f"GRADER_{str(each['loc'][0]).upper()}: {each['msg']}" for each in error.errors())
        raise BadInput("\n".join(mistakes).replace("Value error, ", "")) from None
