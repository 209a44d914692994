"""Cookies that tie a sign-on to one browser. The session cannot, because signing in clears it."""

import secrets

from flask import Response, after_this_request, current_app, request

from grader.service.accounts import sign_on_tickets

PREFIX = "steadfast-sign-on-"


def issue_secret() -> str:
    """A new secret, in a cookie of its own, so that sign-ons in two tabs leave each other alone."""
    secret = secrets.token_urlsafe(16)

    @after_this_request
    def keep(response: Response) -> Response:
        secure = current_app.config["SESSION_COOKIE_SECURE"]
        name = PREFIX + secrets.token_hex(4)
        response.set_cookie(
            name, secret, max_age=sign_on_tickets.LIFETIME, secure=secure, httponly=True, samesite="Lax"
        )
        return response

    return secret


def sent_secrets() -> list[str]:
    return [value for name, value in request.cookies.items() if name.startswith(PREFIX)]
