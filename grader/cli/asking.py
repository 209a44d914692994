"""Sends a query over the API, and prints its answer."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from grader import intake
from grader.cli.submitting import Site, read_work
from grader.model.errors import BadInput, GraderFault
from grader.model.files import is_attachment
from grader.model.text import source_text, text_of
from grader.render.text import harmless


def inputs_of(stdin: Path | None, files: Sequence[Path]) -> list[dict[str, str | None]]:
    named: list[tuple[str | None, Path]] = [(path.name, path) for path in files]
    named += [(None, stdin)] if stdin else []
    return [{"file": name, "text": text_of(path.read_bytes())} for name, path in named]


def ask(site: Site, course: str, assignment: str, paths: Sequence[Path], body: dict[str, Any]) -> None:
    place = f"/courses/{quote(course, safe='')}/assignments/{quote(assignment, safe='')}"
    if paths:
        terms = site.call("GET", place)
        files = read_work(paths, intake.Wanted(terms["submit"], terms["language"], terms["supplied"])).files
        body = body | {
            "files": {name: source_text(name, data) for name, data in files.items() if not is_attachment(name)}
        }
    asked = site.call("POST", f"{place}/queries", json=body)
    site.be_patient()
    pause = 0.1
    while asked["status"] in ("queued", "running"):
        time.sleep(pause)
        pause = min(pause * 1.3, 3)
        asked = site.call("GET", f"{place}/queries/{asked['id']}")
    if asked["status"] == "cancelled":
        raise BadInput("A newer query of yours took its place.")
    if asked["status"] == "failed":
        raise GraderFault("the site could not run the query.")
    for note in asked["notes"]:
        place = "".join(f"{part}:" for part in (note["file"], *note["lines"][:1]) if part)
        click.echo(harmless(f"{place} {note['message']}".lstrip()), err=True)
    sides = asked["answer"] if asked["solution"] is None else f"{asked['answer']}\n\nThe solution:\n{asked['solution']}"
    click.echo(harmless(sides))
