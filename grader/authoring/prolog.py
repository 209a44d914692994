"""Asks SWI-Prolog, in a sandbox, what a solution's text holds."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

from grader.authoring.mutant import Change
from grader.model.errors import BadInput
from grader.model.runner import MEGABYTE, Job, Runner, Stopped

SOURCES = Path(__file__).parents[1] / "runtimes" / "authoring"
ARGUMENTS = ("-q", "-f", "none", "--no-packs", "-g", "main", "-t", "halt", "/runtime/main.pl")


def read(task: Literal["mutations", "predicates"], text: str, context: Sequence[str], runner: Runner) -> list[Any]:
    """`context` are texts that are loaded before it, and may declare operators."""
    job = Job("prolog", ARGUMENTS, {path.name: path.read_bytes() for path in SOURCES.glob("*.pl")})
    with closing(runner.start(job)) as process:
        process.allow(cpu_seconds=30, output=16 * MEGABYTE)
        try:
            request = {"task": task, "text": text, "context": list(context)}
            process.send(json.dumps(request, ensure_ascii=False).encode() + b"\n")
            answers: list[Any] = json.loads(process.receive(b"\0"))
        except Stopped as stopped:
            raise BadInput(f"The solution is too large to read ({stopped.reason}).") from None
    return answers


def changes(text: str, context: Sequence[str], runner: Runner) -> Iterator[Change]:
    for mutation in read("mutations", text, context, runner):
        changed = text
        for start, end, replacement in reversed(mutation["edits"]):
            changed = changed[:start] + replacement + changed[end:]
        yield Change(mutation["name"], mutation["subject"], mutation["line"], changed)
