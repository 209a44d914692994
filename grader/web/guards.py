"""Sessions, CSRF protection, rate limits and security headers."""

import hashlib

from flask import request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_login import LoginManager, UserMixin, current_user, login_user
from flask_wtf.csrf import CSRFProtect

from grader.service.accounts.passwords import end_session, session_holder, session_key
from grader.storage.tables.people import Person
from grader.web import current

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    # After signing out on a shared computer, the back button must not show grades.
    "Cache-Control": "no-store",
}

csrf = CSRFProtect()
limiter = Limiter(get_remote_address)
logins = LoginManager()


class Account(UserMixin):  # type: ignore[misc]
    def __init__(self, person: Person, key: str) -> None:
        self.person, self.key = person, key

    def get_id(self) -> str:
        return self.key


def sign_in(person: Person) -> None:
    """Start a session, keeping nothing of anyone else's. The person's own goes on, so their open pages still work."""
    if current_user.is_authenticated and current_user.person.id == person.id:
        key = session_key(person, continuing=current_user.key)
    else:
        sign_out()
        key = session_key(person)
    login_user(Account(person, key))


def sign_out() -> None:
    key = current_user.key if current_user.is_authenticated else None
    session.clear()
    if key:
        end_session(current.service(), key)


def login_key() -> str:
    """The rate limiter's key for the login that a form names."""
    return hashlib.sha256(request.form.get("login", "").strip().lower().encode()).hexdigest()


def _account(key: str) -> Account | None:
    person = session_holder(current.service(), key)
    return Account(person, key) if person else None


logins.user_loader(_account)
