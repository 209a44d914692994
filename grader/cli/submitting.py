"""Hands work in over the API, and waits for its report."""

import io
import sys
import time
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click
import requests
from requests.adapters import HTTPAdapter, Retry

from grader import intake
from grader.cli import FINDINGS
from grader.cli.terminal import show
from grader.model.errors import BadInput, GraderFault
from grader.model.files import Files, is_clutter
from grader.model.report import Report
from grader.render.text import body, harmless, headline

RETRIES = Retry(total=8, backoff_factor=0.25, allowed_methods=["GET"], status_forcelist=[502, 503, 504])
"""While waiting, enough to sit out a restart of the site. An upload is never sent twice: it could use two attempts."""
PAUSES_FOR_LINES = (0.5, 0.5, 1, 1, 1, 2, 2)


class Site:
    def __init__(self, url: str, token: str) -> None:
        if not url.startswith(("http://", "https://")):
            raise BadInput(f"`{url}` is not the address of a site. It starts with https://.")
        if not (token.strip().isascii() and token.strip().isprintable()):
            raise BadInput("That is not a token. Make one on the site's Account page.")
        self.url, self._authorization = url.rstrip("/"), f"Bearer {token.strip()}"
        self._session = requests.Session()
        # As `auth` and not as a header, which a line in ~/.netrc would replace.
        self._session.auth = self._sign

    def be_patient(self) -> None:
        self._session.mount(self.url, HTTPAdapter(max_retries=RETRIES))

    def call(self, method: str, path: str, **options: Any) -> dict[str, Any]:
        try:
            answer = self._session.request(
                method, f"{self.url}/api/v1{path}", timeout=60, allow_redirects=False, **options
            )
        except requests.RequestException as error:
            doubt = " Look on the site whether your upload arrived." if method == "POST" else ""
            raise GraderFault(f"{self.url} does not answer.{doubt}") from error
        if answer.is_redirect:
            raise BadInput(
                f"{self.url} sends visitors on to {harmless(answer.headers['Location'])}. Check the address."
            )
        if answer.status_code == 401:
            raise BadInput("The site does not accept this token. Make a new one on its Account page.")
        fault = GraderFault if answer.status_code >= 500 else BadInput
        try:
            sent: dict[str, Any] = answer.json()
            if answer.ok:
                return sent
            raise fault(harmless(sent["error"]["message"]))
        except (ValueError, KeyError, TypeError) as error:
            raise fault(f"{self.url} answered {answer.status_code}, and not as a Steadfast site would.") from error

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = self._authorization
        return request


def hand_in(site: Site, course: str, assignment: str, paths: Sequence[Path], *, yes: bool) -> tuple[int, Files]:
    """Returns the submission's id and its files. Only those that the assignment takes leave this computer."""
    place = f"/courses/{quote(course, safe='')}/assignments/{quote(assignment, safe='')}"
    terms = site.call("GET", place)
    if terms["refusal"]:
        raise BadInput(harmless(terms["refusal"]))
    received = read_work(paths, intake.Wanted(terms["submit"], terms["language"], terms.get("supplied", {})))
    for warning in terms["warnings"]:
        show(harmless(warning), err=True)
    if terms["warnings"] and not yes and not (sys.stdin.isatty() and click.confirm("Hand it in?", err=True)):
        raise BadInput("Nothing was handed in. To hand it in all the same, add --yes.")
    receipt = site.call(
        "POST",
        f"{place}/submissions",
        params={"warned": yes or bool(terms["warnings"])},
        files={"file": ("work.zip", _zipped(received))},
    )
    show(
        harmless(
            f"Handed in {', '.join(dict.fromkeys(received.origins.values()))}: {site.url}/submissions/{receipt['id']}"
        ),
        err=True,
    )
    return receipt["id"], received.files


def print_report(site: Site, submission: int, files: Files, *, as_json: bool) -> int:
    """Returns the exit status."""
    site.be_patient()
    pause, path = 0.1, f"/submissions/{submission}?wait=25"
    while (result := site.call("GET", path))["status"] in ("queued", "grading"):
        # A busy site answers at once.
        time.sleep(pause)
        pause = min(pause * 1.3, 5)
    if result["status"] == "failed":
        raise GraderFault("your files are stored, but the site could not grade them. That uses no attempt.")
    report = Report.model_validate(result["report"])
    if as_json:
        click.echo(report.as_json())
    else:
        show(headline(report))
        # A student gets a hidden problem only after its release.
        show(body(_with_lines(site, submission, result).released(), files))
    return 0 if report.has_full_marks else FINDINGS


def _with_lines(site: Site, submission: int, result: dict[str, Any]) -> Report:
    """The report once its faulty lines are found, or as it is after a few seconds."""
    with suppress(GraderFault, BadInput):
        for pause in PAUSES_FOR_LINES:
            if not result.get("locating"):
                break
            time.sleep(pause)
            result = site.call("GET", f"/submissions/{submission}")
    return Report.model_validate(result["report"])


def read_work(paths: Sequence[Path], wanted: intake.Wanted) -> intake.Received:
    if len(paths) == 1:
        return intake.read_path(paths[0], wanted)
    try:
        return intake.receive([(path.name, path.read_bytes()) for path in paths], wanted)
    except OSError as error:
        raise BadInput(f"{error.filename} cannot be read: {error.strerror}. Name files, or one folder.") from error


def _zipped(received: intake.Received) -> bytes:
    """The files under the student's own names, for the receipt, and a notebook as it was saved."""
    sent = {
        name if is_clutter(path) else path: received.ungraded.get(path, received.files[name])
        for name, path in received.origins.items()
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in sent.items():
            archive.writestr(path, data)
    return buffer.getvalue()
