"""Reads a Prolog solution's predicates and mutations, with SWI-Prolog in a sandbox."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

from grader.engines.prolog import atom
from grader.engines.prolog.job import operators
from grader.model.edits import Edit, Slip, Splice
from grader.model.errors import BadInput
from grader.model.material import Material
from grader.model.runner import MEGABYTE, Job, Runner, Stopped
from grader.model.text import text_of

RUNTIMES = Path(__file__).parents[1] / "runtimes"
SOURCES = ("authoring/*.pl", "prolog/editing/source.pl", "prolog/editing/mutations.pl")
ARGUMENTS = ("-q", "-f", "none", "--no-packs", "-g", "main", "-t", "halt", "/runtime/authoring/main.pl")


def read(
    task: Literal["mutations", "predicates"],
    text: str,
    runner: Runner,
    given: Sequence[str] = (),
    extends: Sequence[str] = (),
) -> list[Any]:
    """The operators of the `given` texts hold, and the predicates that they replace are left out."""
    request = {"task": task, "text": text, "given": given, "extends": extends}
    paths = (path for pattern in SOURCES for path in RUNTIMES.glob(pattern))
    job = Job("prolog", ARGUMENTS, {path.relative_to(RUNTIMES).as_posix(): path.read_bytes() for path in paths})
    with closing(runner.start(job)) as process:
        process.allow(cpu_seconds=30, output=16 * MEGABYTE)
        try:
            process.send(json.dumps(request, ensure_ascii=False).encode() + b"\n")
            answers: list[Any] = json.loads(process.receive(b"\0"))
        except Stopped as stopped:
            raise BadInput(f"The solution is too large to read ({stopped.reason}).") from None
    return answers


def changes(text: str, material: Material, runner: Runner) -> Iterator[Edit]:
    given = [text_of(material.files[path]) for path in (*material.given, *material.databases)]
    # Changes to the solution's own facts are no slips. A clause among the given texts has them left out.
    for name, _, arity in (each.rpartition("/") for each in material.own_facts):
        given.append(f"{atom(name)}({','.join('_' * int(arity))}).".replace("().", "."))
    for mutation in read("mutations", text, runner, [operators(material.dialect), *given], material.extends):
        splices, slip = tuple(Splice(*each) for each in mutation["edits"]), Slip[mutation["slip"].upper()]
        yield Edit(mutation["name"], mutation["subject"], mutation["line"], splices, mutation["name"], slip)
