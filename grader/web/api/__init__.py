"""The HTTP API."""

from flask import Blueprint

blueprint = Blueprint("api", __name__, url_prefix="/api/v1")
