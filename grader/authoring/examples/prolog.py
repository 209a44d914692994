"""Checks a Prolog statement's transcripts, and the starter's plunit tests."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from grader.authoring.examples.statement import OPT_OUT, Checked, code_blocks
from grader.authoring.examples.transcripts import Example, read_transcript
from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog._shared.typed_query import transcript
from grader.checks.prolog.plunit import Plunit
from grader.checks.prolog.plunit.compiling import compile_suite
from grader.checks.prolog.relation import Relation
from grader.engines.prolog import items, string
from grader.model.errors import AuthorError, BadAssignment, Mistake
from grader.model.query import Query
from grader.spec import Assignment
from grader.spec.folder import STATEMENT

SESSION_COMMAND = re.compile(r"\[|(consult|ensure_loaded|halt|listing|make|run_tests|g?trace|spy|time)\b")
"""Queries that show how to use the toplevel, and whose answers are not the program's."""
INTERACTIVE = re.compile(r"^\s*(\|:|(Call|Exit|Redo|Fail):)", re.MULTILINE)
MORE_ANSWERS = "Show every answer, or end those that you show with `; ...`."


@dataclass(frozen=True)
class Comparison:
    is_right: bool
    """Each answer that is shown is the solution's, and so are the output and the ending."""
    is_complete: bool = True
    undefined: str | None = None


def check(assignment: Assignment, bench: Bench, checked: Checked) -> None:
    databases: list[str | None] = [*assignment.databases(with_hidden=False)] or [None]
    clauses: list[str] = []
    earlier: list[str] = []
    for block in code_blocks(assignment.statement):
        before, examples = read_transcript(block.text)
        clauses += [before] if before.strip() else []
        for example in examples:
            if SESSION_COMMAND.match(example.query):
                continue
            if block.is_checked and example.ending != "unstated" and not INTERACTIVE.search(example.printed):
                settings = _settings(bench, databases, clauses, earlier)
                _check_example(assignment, bench, example, block.line + example.line, settings, checked)
            earlier.append(example.query)
    for file in assignment.files:
        if file.startswith("starter/") and file.endswith(".plt"):
            _check_tests(file, databases, bench, checked)


def _settings(
    bench: Bench, databases: Sequence[str | None], clauses: Sequence[str], earlier: Sequence[str]
) -> Iterator[tuple[str | None, Sequence[str]]]:
    """What an example may take for granted: a database or the statement's own clauses, and the queries before it."""
    yield from ((database, ()) for database in databases)
    for number, text in enumerate(dict.fromkeys([clauses[-1], "\n".join(clauses)] if clauses else [])):
        name = f"statement-{len(clauses)}-{number}"
        bench.tool(Reference).supply(name, text)
        yield name, ()
    yield from ((databases[0], earlier[start:]) for start in reversed(range(len(earlier))))


def _check_example(
    assignment: Assignment,
    bench: Bench,
    example: Example,
    line: int,
    settings: Iterator[tuple[str | None, Sequence[str]]],
    checked: Checked,
) -> None:
    words = set(re.findall(r"\w+", example.query))
    asked = [
        problem
        for problem in assignment.problems.values()
        if isinstance(problem, Relation) and re.split(r"\W", problem.headline())[0] in words
    ]
    may_leave_out = any(each.answers in ("some", "first") or each.optional for each in asked)
    tried = []
    for database, earlier in settings:
        if (comparison := _compare(bench, example, database, earlier)) is None:
            return
        if comparison.is_right and (comparison.is_complete or may_leave_out):
            checked.examples += 1
            return
        tried.append((database, comparison))
    database, comparison = tried[0]
    if comparison.undefined:
        message = f"this example calls `{comparison.undefined}`, which the solution does not define. {OPT_OUT}"
        checked.warnings.append(Mistake(STATEMENT, line, message))
        return
    checked.differs(
        STATEMENT,
        line,
        f"?- {example.query}",
        transcript(bench.tool(Reference), Query(text=example.query, database=database)),
        may_be_right=any(each.valid or each.compare or each.output not in ("ignored", "same") for each in asked),
        remedy=MORE_ANSWERS if comparison.is_right else "",
    )


def _compare(bench: Bench, example: Example, database: str | None, earlier: Sequence[str]) -> Comparison | None:
    """None if the example is no Prolog text, as one with a placeholder in it."""
    arguments = (items(map(string, earlier)), string(example.query), items(map(string, example.answers)))
    reply = bench.tool(Reference).call(f"grader_examples:example({','.join(arguments)})", database)
    records: list[dict[str, Any]] = list(reply.dicts())
    if any("mistake" in record for record in records):
        return None
    if not records or "ending" not in records[-1]:
        return Comparison(is_right=False)
    first, *answers, last = records
    shown = set(range(1, first["shown"] + 1))
    is_right = shown <= {number for answer in answers for number in answer["matches"]}
    if example.ending == "error" or not shown:
        is_right &= last["ending"] == example.ending and bool(answers) == bool(shown)
    printed, stated = ("".join(text.split()) for text in ("".join(r["printed"] for r in records[1:]), example.printed))
    if printed and stated and example.ending != "error":
        is_right &= printed.startswith(stated)
    is_cut_short = example.ending == "end" and last["ending"] == "end" and not all(a["matches"] for a in answers)
    return Comparison(is_right, not is_cut_short, last.get("undefined"))


def _check_tests(file: str, databases: Sequence[str | None], bench: Bench, checked: Checked) -> None:
    """They must pass with one of the databases that students have."""
    failures = []
    for database in databases:
        try:
            with suppress(AuthorError):
                suite, _ = compile_suite(Plunit(check="plunit", file=file), file, database, bench)
                checked.examples += len({case.name for case in suite.cases})
            return
        except BadAssignment as error:
            failures.append(error.mistakes)
    fewest = min(failures, key=len)
    checked.disagreements += fewest
