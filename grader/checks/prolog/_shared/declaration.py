"""Parses a signature, with its types and goals, through runtimes/prolog/declaring/declare.pl."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from grader.checks.prolog._shared.sessions import Reference, doubts
from grader.engines.prolog import atom, items, string
from grader.model.material import From, Generated, Material
from grader.model.report import Value

USUAL_SIZE = 8


class Declaration(Value):
    """Apart from `shown`, `name` and `names`, the texts are Prolog terms."""

    whole: str
    """The full declaration. It is never sent to a student's sandbox."""
    call: str
    types: str
    named: str
    indicator: str
    shown: str
    name: str
    arity: int
    names: tuple[str, ...]
    modes: tuple[Literal["in", "out", "both"], ...]
    exact: bool
    """Equal answers have equal text."""
    forbid: tuple[str, ...]
    queries: tuple[str, ...]
    mentions: str
    doubts: tuple[str, ...]
    generates: bool
    """A type has a generator in support.pl."""
    reads: bool
    """Its queries first set up files and standard input: see runtimes/prolog/running/input.pl."""

    def setting(self, options: Iterable[str] = ()) -> str:
        """What runtimes/prolog/running/observe.pl needs to run its queries."""
        return f"setting({self.call},{self.types},{self.named},{items(options)})"


class Reading(NamedTuple):
    """What a predicate is given to read: the type and the format of its input, and each file argument's format."""

    input: str | None
    input_as: str
    files: Mapping[str, str]

    def term(self) -> str:
        files = items(f"{atom(name)}-{form}" for name, form in self.files.items())
        return f"reading({string(self.input or '')},{self.input_as},{files})"


def declare(
    reference: Reference,
    material: Material,
    signature: str,
    database: str | None = None,
    *,
    tokens: str | None = None,
    precondition: str | None = None,
    valid: str | None = None,
    optional: str | None = None,
    output: str | None = None,
    reading: Reading | None = None,
    compare: Mapping[str, str] | None = None,
    forbid: Sequence[str] = (),
    queries: Sequence[str] = (),
    closeness: str | None = None,
    size: int = USUAL_SIZE,
) -> Declaration:
    """Raises `AuthorError`, with the name of the key at fault. `closeness` comes from `tolerance.closeness`."""
    reference.require_loaded(database)
    keys = {
        "types": items(f"{atom(name)}-{_definition(written, size)}" for name, written in material.types.items()),
        "tokens": string(tokens or ""),
        "precondition": string(precondition or ""),
        "valid": string(valid or ""),
        "optional": string(optional or ""),
        "output": string(output or ""),
        "reading": reading.term() if reading else "none",
        "compare": items(f"{atom(name)}-{string(way)}" for name, way in (compare or {}).items()),
        "forbid": items(map(string, forbid)),
        "closeness": closeness or "none",
        "queries": items(map(string, queries)),
    }
    written = ",".join(f"{key}:{value}" for key, value in keys.items())
    reply = reference.ask(f"grader_declare:declare({string(signature)},keys{{{written}}})", database)
    *_, declared = reply.dicts()
    return Declaration(**declared, doubts=tuple(doubts(reply)))


def _definition(written: tuple[str, ...] | From, size: int) -> str:
    if isinstance(written, Generated):
        near = f"test({atom(written.near)})" if isinstance(written.near, str) else str(written.near).lower()
        return f"generator({atom(written.predicate)},{near},{size})"
    return f"from({atom(written.predicate)})" if isinstance(written, From) else items(map(string, written))
