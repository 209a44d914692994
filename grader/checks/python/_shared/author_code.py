"""Runs the author's code in a sandbox of its own, and reports its failures as `AuthorError`."""

from collections.abc import Sequence
from typing import Any

from grader.checks.python._shared.adapter import Adapter
from grader.checks.python._shared.program import given_files
from grader.engines.python import Call, Failure, Opaque, Session
from grader.engines.python.outcomes import Paused
from grader.model.errors import AuthorError
from grader.model.files import Files
from grader.model.material import Material
from grader.model.runner import Runner

AUTHOR_STEPS = 50_000_000


def authors_session(
    material: Material, runner: Runner, files: Files, modules: Sequence[str], key: str, adapter: Adapter | None = None
) -> Session:
    """Raises `AuthorError`, blaming `key`, unless every statement of the modules runs."""
    session = Session(runner, {**given_files(material), **files}, modules, adapter=adapter)
    if failure := session.broken or next(iter(session.import_failures), None):
        session.close()
        raise AuthorError(f"`{modules[0]}` cannot be imported: {in_words(failure)}{unlisted(failure, material)}", key)
    return session


def result_of(session: Session, call: Call, case: object, what: str, key: str) -> Any:
    [outcome] = session.run(call, [case], AUTHOR_STEPS)
    if isinstance(outcome, Failure):
        raise AuthorError(f"{what} failed: {in_words(outcome)}", key)
    return outcome


def in_words(failure: Failure) -> str:
    place = "".join(f" ({file.strip('<>')}, line {line})" for file, line in failure.frames[-1:])
    if failure.cause == "undefined":
        return "the solution does not define it."
    if failure.is_endless:
        return f"it does not end{place}."
    return f"{failure.text or 'Python exited'}{place}."


def unlisted(failure: Failure, material: Material) -> str:
    """The remedy, if a missing module lies under `given/`."""
    paths = (path for path in material.files if path.startswith("given/") and failure.cause == "import")
    found = (path for path in paths if f"'{path.removeprefix('given/').removesuffix('.py')}'" in failure.text)
    return next((f" Add `{path}` to the key `given`." for path in found), "")


def first_opaque(value: object) -> Opaque | None:
    """The first object inside the value that is not plain data, if any."""
    if isinstance(value, Opaque):
        return value
    if isinstance(value, Failure | Paused):  # forged, since the runtime puts neither inside a value
        return Opaque(type(value).__name__)
    if isinstance(value, dict):
        value = list(value.items())
    parts = value if isinstance(value, list | tuple | set | frozenset) else ()
    return next(filter(None, map(first_opaque, parts)), None)
