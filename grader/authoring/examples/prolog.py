"""Checks a Prolog statement's transcripts, and the starter's plunit tests."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from grader.authoring.examples.statement import CANNOT_RUN, NOT_THE_SOLUTIONS, SEVERAL, Checked, code_blocks
from grader.authoring.examples.transcripts import Example, read_transcript
from grader.checks._floats import Bounds
from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog._shared.typed_query import transcript
from grader.checks.prolog.plunit import Plunit
from grader.checks.prolog.plunit.compiling import not_passed, read_suite
from grader.checks.prolog.plunit.running import passes, run
from grader.checks.prolog.relation import Relation
from grader.engines.prolog import items, string
from grader.engines.prolog.heads import NOT_CODE, defined_names
from grader.model.errors import AuthorError, BadAssignment, Mistake
from grader.model.query import Query
from grader.model.text import text_of
from grader.spec import Assignment
from grader.spec.folder import STATEMENT

SESSION_COMMAND = re.compile(r"\[|(consult|ensure_loaded|halt|listing|make|run_tests|g?trace|spy|time)\b")
"""Queries that show how to use the toplevel, and whose answers are not the program's."""
INTERACTIVE = re.compile(r"^\s*(\|:|(Call|Exit|Redo|Fail):)", re.MULTILINE)
UNREPEATABLE = re.compile(r"\b(random\w*|get_time|statistics|gensym|read\w*|get\w*char|get_code|get0)\(")
"""Built-ins whose result depends on chance, the clock, earlier queries or typed input."""
MORE_ANSWERS = "Show every answer, or end those that you show with `; ...`."


@dataclass(frozen=True)
class Comparison:
    is_right: bool
    """Each answer that is shown is the solution's, and so are the output and the ending."""
    is_complete: bool = True
    has_run: bool = True
    """It passed no limit, did not halt, and missed no predicate or file."""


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
                settings = _settings(assignment, bench, databases, clauses, earlier)
                _check_example(assignment, bench, example, block.line + example.line, settings, checked)
            earlier.append(example.query)
    for file in assignment.files:
        if file.startswith("starter/") and file.endswith(".plt"):
            _check_tests(file, databases, bench, checked)


def _settings(
    assignment: Assignment,
    bench: Bench,
    databases: Sequence[str | None],
    clauses: Sequence[str],
    earlier: Sequence[str],
) -> Iterator[tuple[str | None, Sequence[str]]]:
    """What an example may take for granted: a database or the statement's own clauses, and the queries before it."""
    yield from ((database, ()) for database in dict.fromkeys([*databases, *assignment.databases(with_hidden=True)]))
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
    words = _words(example.query)
    asked = [
        problem
        for problem in assignment.problems.values()
        if isinstance(problem, Relation) and re.split(r"\W", problem.headline())[0] in words
    ]
    needs_all = bool(asked) and all(each.answers in ("all", "ordered") and not each.optional for each in asked)
    tried = []
    for database, earlier in settings:
        if (comparison := _compare(bench, example, database, earlier)) is None:
            return
        if comparison.is_right and (comparison.is_complete or not needs_all):
            checked.examples += 1
            return
        tried.append((database, comparison))
    database, comparison = tried[0]
    gives = transcript(bench.tool(Reference), Query(text=example.query, database=database))
    if gives.split() == example.reply.split():  # what it prints can look like an answer
        checked.examples += 1
        return
    doubt = _doubt(assignment, example, asked) if comparison.has_run else CANNOT_RUN
    checked.differs(STATEMENT, line, f"?- {example.query}", gives, doubt, MORE_ANSWERS if comparison.is_right else None)


def _doubt(assignment: Assignment, example: Example, asked: Sequence[Relation]) -> str | None:
    """Why an example may be right although the solution answers otherwise."""
    words, sources = _words(example.query), list(map(text_of, assignment.material.solution.values()))
    if not asked and not words & defined_names(sources):
        return NOT_THE_SOLUTIONS
    if example.ending == "error":
        return "It may show what a wrong program does."
    if any(each.input for each in asked) or (
        not asked and any(UNREPEATABLE.search(NOT_CODE.sub(" ", each)) for each in [example.query, *sources])
    ):
        return CANNOT_RUN
    # Other checks do not say which predicates they are about.
    others = [each for each in assignment.problems.values() if not isinstance(each, Relation)]
    if any(getattr(each, key, None) for each in asked or others for key in ("valid", "compare")):
        return SEVERAL
    return SEVERAL if any(each.output_goal or each.tolerance != Bounds() for each in asked) else None


def _words(query: str) -> set[str]:
    return set(re.findall(r"\w+", query))


def _compare(bench: Bench, example: Example, database: str | None, earlier: Sequence[str]) -> Comparison | None:
    """None if the example is no Prolog text, as one with a placeholder in it."""
    arguments = (items(map(string, earlier)), string(example.query), items(map(string, example.answers)))
    reply = bench.tool(Reference).call(f"grader_examples:example({','.join(arguments)})", database)
    records: list[dict[str, Any]] = list(reply.dicts())
    if any("mistake" in record for record in records):
        return None
    if not records or "ending" not in records[-1]:
        return Comparison(is_right=False, has_run=False)
    first, *answers, last = records
    shown = set(range(1, first["shown"] + 1))
    is_right = shown <= {number for answer in answers for number in answer["matches"]}
    if example.ending == "error" or not shown:
        ending = "end" if last["ending"] in ("end", "more") else "error"  # the toplevel shows a full stack as an error
        is_right &= ending == example.ending and bool(answers) == bool(shown)
    printed, stated = ("".join(text.split()) for text in ("".join(r["printed"] for r in records[1:]), example.printed))
    if printed and stated and example.ending != "error":
        is_right &= printed.startswith(stated)
    is_cut_short = example.ending == "end" and last["ending"] == "end" and not all(a["matches"] for a in answers)
    return Comparison(is_right, not is_cut_short, last["ending"] in ("end", "more", "error"))


def _check_tests(file: str, databases: Sequence[str | None], bench: Bench, checked: Checked) -> None:
    """They must pass with one of the databases that students have."""
    best = min(
        (_run_tests(file, database, bench) for database in databases),
        key=lambda each: (len(each.disagreements), len(each.warnings)),
    )
    checked.examples += best.examples
    checked.disagreements += best.disagreements
    checked.warnings += best.warnings


def _run_tests(file: str, database: str | None, bench: Bench) -> Checked:
    """A starter may leave tests for students to complete, so only a test of the solution's predicates can disagree."""
    try:
        suite, _ = read_suite(Plunit(check="plunit", file=file), file, database, bench)
    except BadAssignment as error:
        return Checked(warnings=list(error.mistakes))
    except AuthorError as error:
        return Checked(warnings=[Mistake(file, None, str(error))])
    checked, passed = Checked(), set()
    for case, result in zip(suite.cases, run(bench.tool(Reference), suite), strict=True):
        if result.outcome == "skipped":
            continue
        if passes(case, result, suite, suite.quotes, bench):
            passed.add(case.name)
        else:
            (checked.disagreements if case.needs else checked.warnings).append(not_passed(file, case, result))
    checked.examples = len(passed)
    return checked
