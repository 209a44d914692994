"""Checks the `>>>` examples of a Python statement, and those in the starter's docstrings."""

import ast
import doctest
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from grader.authoring.examples.statement import CANNOT_RUN, NOT_THE_SOLUTIONS, SEVERAL, Checked, code_blocks
from grader.checks.base import AnyProblem, Bench
from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.program import Solution
from grader.checks.python._shared.typed_query import run_code
from grader.engines.python import Failure
from grader.model.errors import Mistake
from grader.model.text import source_text, text_of
from grader.spec import Assignment
from grader.spec.folder import STATEMENT

FLAGS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
FENCE = re.compile(r"\s*(```|~~~)")
PLACEHOLDER = re.compile(r"<[^<>\n]*>|\?{3,}")
"""In a result, as `<a number>` or an object's address."""
NOT_PYTHON = ("SyntaxError", "IndentationError")
LACKING = ("NameError", "ImportError", "ModuleNotFoundError", "FileNotFoundError", "EOFError", "SystemExit")
"""What an example raises when it needs a name, a module, a file or typed input that only its author had."""
ASSIGNMENT = re.compile(r"([\w, ]+)=(?!=)")
DEFINITION = re.compile(r"^\s*(?:def|class)\s+(\w+)", re.MULTILINE)


def check(assignment: Assignment, bench: Bench, checked: Checked) -> None:
    for file, first_line, text in _texts(assignment):
        try:
            examples = doctest.DocTestParser().get_examples(text, file)
        except ValueError:
            message = "an example from here on is not indented as a doctest is, so none was checked."
            checked.warnings.append(Mistake(file, first_line, message))
            continue
        if not (examples := [each for each in examples if not each.options.get(doctest.SKIP)]):
            continue
        outcomes = run_code(bench.tool(Solution).session, [_as_at_the_prompt(each.source) for each in examples])
        if isinstance(outcomes, Failure):
            message = f"the examples from here on could not be checked: {in_words(outcomes)}"
            checked.warnings.append(Mistake(file, first_line + examples[0].lineno, message))
            continue
        for example, words, (printed, raised) in zip(examples, _words_behind(examples), outcomes, strict=False):
            error = "".join(re.findall(r"^(?:\w+\.)*(\w+)(?::|$)", raised, re.MULTILINE)[:1])
            if _shows_error(example.want, error) if raised else _shows_result(example, printed):
                checked.examples += bool(example.want)
            elif error not in NOT_PYTHON:
                gives = raised.rstrip().rpartition("\n")[2] or printed or "None"
                doubt = CANNOT_RUN if error in LACKING else _doubt(assignment, words)
                checked.differs(file, first_line + example.lineno, example.source, gives, doubt)


def _as_at_the_prompt(source: str) -> str:
    """There, every expression shows its value, even inside a loop."""
    return f"exec(compile({source!r}, '<example>', 'single'))"


def _texts(assignment: Assignment) -> Iterator[tuple[str, int, str]]:
    """Each with its file and first line. The examples of one text share their names."""
    lines = ["" if FENCE.match(line) else line for line in assignment.statement.split("\n")]
    for block in code_blocks(assignment.statement):
        if not block.is_checked:
            length = block.text.count("\n")
            lines[block.line - 1 : block.line - 1 + length] = [""] * length
    yield STATEMENT, 1, "\n".join(lines)
    for name, data in assignment.material.folder("starter").items():
        if name in assignment.submit and name.endswith(".py"):
            with suppress(SyntaxError, ValueError):
                for node in ast.walk(ast.parse(source_text(name, data))):
                    if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and (
                        text := ast.get_docstring(node, clean=False)
                    ):
                        yield f"starter/{name}", node.body[0].lineno, text


def _words_behind(examples: Sequence[doctest.Example]) -> Iterator[set[str]]:
    """For each example its words, and those of the earlier examples that gave its variables their values."""
    origins: dict[str, set[str]] = {}
    for example in examples:
        own = set(re.findall(r"\w+", example.source))
        words = own.union(*(origins.get(word, ()) for word in own))
        if targets := ASSIGNMENT.match(example.source):
            origins |= dict.fromkeys(re.findall(r"\w+", targets[1]), words)
        yield words


def _shows_error(want: str, error: str) -> bool:
    """An exception's wording is not the task's, and a statement may leave out the traceback, or even the class."""
    names_none = re.search(r"\b(error|exception)\b", want, re.IGNORECASE) and not re.search(r"\wError\b", want)
    return bool(error and error in want) or bool(names_none)


def _shows_result(example: doctest.Example, printed: str) -> bool:
    if example.exc_msg:
        return False
    if not example.want.strip() or (not printed and ASSIGNMENT.match(example.source)):
        return True
    # Prose or a comment may follow the result with no empty line between, and an empty line ends a doctest's result.
    first_lines = "".join(example.want.splitlines(keepends=True)[: max(1, printed.count("\n"))])
    for want, got in product((example.want, first_lines), (printed, printed.partition("\n\n")[0])):
        if doctest.OutputChecker().check_output(PLACEHOLDER.sub("...", want), got, FLAGS):
            return True
        with suppress(SyntaxError, ValueError, TypeError):
            value = ast.literal_eval(got.strip() or "None")
            if value == want.strip() or _same(ast.literal_eval(want.strip()), value):
                return True
    return False


def _same(shown: Any, found: Any) -> bool:
    """Sets and dicts in any order. A float may be rounded to the decimals shown, or cut off after two or more."""
    if isinstance(shown, float) and isinstance(found, float):
        digits = len(repr(shown).partition(".")[2].rstrip("0"))
        is_cut_off = digits > 1 and repr(found).startswith(repr(shown))
        return math.isclose(shown, found) or (digits > 0 and round(found, digits) == shown) or is_cut_off
    if isinstance(shown, list | tuple) and type(shown) is type(found):
        return len(shown) == len(found) and all(map(_same, shown, found))
    if isinstance(shown, dict) and isinstance(found, dict):
        return shown.keys() == found.keys() and all(_same(value, found[key]) for key, value in shown.items())
    return bool(shown == found)


def _doubt(assignment: Assignment, words: set[str]) -> str | None:
    """Why an example with these words may be right although the solution gives something else."""
    source = "\n".join(map(text_of, assignment.material.solution.values()))
    problems = list(assignment.problems.values())
    called = [each for each in problems if str(getattr(each, "function", "")).rpartition(".")[2] in words]
    if not called and words.isdisjoint(DEFINITION.findall(source)):
        return NOT_THE_SOLUTIONS
    is_random = re.search(r"(import|from) (random|secrets)\b", source)
    return SEVERAL if is_random or any(map(_accepts_several, called or problems)) else None


def _accepts_several(problem: AnyProblem) -> bool:
    """The checks for searches and games accept any path, move or assignment that is as good as the solution's."""
    is_loosened = bool(problem.model_fields_set & {"valid", "compare", "tolerance"})
    return is_loosened or problem.check not in ("function", "pytest", "script", "manual")
