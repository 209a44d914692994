"""Other people's files, served so that they never run as a page of this site."""

import io
import re
from pathlib import PurePosixPath
from typing import BinaryIO

from flask import send_file
from werkzeug import Response

from grader.intake import media_type

SUFFIXES = {"application/pdf": ".pdf", "image/png": ".png", "image/jpeg": ".jpg"}


def download(name: str, data: bytes) -> Response:
    """A PDF or a picture is shown, going by its content. Anything else is saved."""
    kind, name = media_type(data), re.sub(r"[\x00-\x1f]", "_", PurePosixPath(name).name)
    if kind is None:
        return stream(name, io.BytesIO(data))
    response = _sent(io.BytesIO(data), kind, PurePosixPath(name).stem + SUFFIXES[kind], as_attachment=False)
    # Under the site's usual policy a browser would refuse to start its PDF viewer.
    response.headers["Content-Security-Policy"] = "frame-ancestors 'self'"
    return response


def stream(name: str, file: BinaryIO) -> Response:
    """A file that may be too large for memory."""
    return _sent(file, "application/octet-stream", name, as_attachment=True)


def _sent(file: BinaryIO, kind: str, name: str, *, as_attachment: bool) -> Response:
    response = send_file(file, kind, as_attachment=as_attachment, download_name=name)
    response.cache_control.no_store = True
    return response
