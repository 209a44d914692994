"""Respells answers and queries for the program's flags and operators (runtimes/prolog/loading/pasted.pl)."""

from collections.abc import Sequence

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.engines.prolog import items, string
from grader.model.material import is_hidden
from grader.model.report import Finding


def spelt_as(expected: Sequence[str], answers: Sequence[str], bench: Bench, database: str | None) -> tuple[str, ...]:
    """`answers`, but with an expected one in place of each that is what its "text" means to the program."""
    with_strings = [text for text in expected if '"' in text]
    quotes = bench.tool(Program).load(database).syntax.quotes if with_strings else "string"
    if quotes == "string":
        return tuple(answers)
    goal = f"grader_pasted:requoted({quotes},{items(map(string, with_strings))})"
    read = (record["text"] for record in bench.tool(Reference).ask(goal, database).dicts())
    spelling = dict(zip(read, with_strings, strict=True))
    return tuple(answer if answer in expected else spelling.get(answer, answer) for answer in answers)


def pasteable(finding: Finding, bench: Bench) -> Finding:
    """The finding, with its query spelt so that the program's operators and flags do not make another of it."""
    if not finding.query:
        return finding
    program = bench.tool(Program)
    database = program.visible(finding.database)
    # A query about hidden facts may name them, and the visible sandbox would remember that.
    if is_hidden(finding.database) or not program.load(database).syntax.own_syntax:
        return finding
    for record in program.call(f"grader_pasted:pasteable({string(finding.query)})", database, cpu_seconds=2).dicts():
        match record:
            case {"query": str(query)} if len(query) <= 10 * len(finding.query):
                return finding.model_copy(update={"query": query})
    return finding
