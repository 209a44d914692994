"""Checks the `>>>` examples of a Python statement, and those in the starter's docstrings."""

import ast
import doctest
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from grader.authoring.examples.statement import OPT_OUT, Checked, code_blocks
from grader.checks.base import Bench
from grader.checks.python._shared.author_code import in_words
from grader.checks.python._shared.program import Solution
from grader.checks.python._shared.typed_query import run_code
from grader.engines.python import Failure
from grader.model.errors import Mistake
from grader.model.text import source_text
from grader.spec import Assignment
from grader.spec.folder import STATEMENT

FLAGS = doctest.NORMALIZE_WHITESPACE | doctest.ELLIPSIS
FENCE = re.compile(r"\s*(```|~~~)")
UNDEFINED = re.compile(r"^NameError: name '(\w+)'", re.MULTILINE)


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
        outcomes = run_code(bench.tool(Solution).session, [each.source for each in examples])
        if isinstance(outcomes, Failure):
            message = f"the examples from here on could not be checked: {in_words(outcomes)}"
            checked.warnings.append(Mistake(file, first_line + examples[0].lineno, message))
            continue
        for example, (printed, raised) in zip(examples, outcomes, strict=False):
            line = first_line + example.lineno
            if _agrees(example, printed, raised):
                checked.examples += bool(example.want)
            elif name := UNDEFINED.search(raised):
                message = f"this example uses `{name[1]}`, which the solution does not define. {OPT_OUT}"
                checked.warnings.append(Mistake(file, line, message))
            else:
                gives = raised.rstrip().rpartition("\n")[2] or printed or "None"
                checked.differs(file, line, example.source, gives, may_be_right=_may_vary(assignment, example.source))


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


def _agrees(example: doctest.Example, printed: str, raised: str) -> bool:
    if example.exc_msg or raised:
        # An exception's wording is not the task's, and a statement may leave out the traceback's first line.
        kind = re.findall(r"^([\w.]+)(?::|$)", raised, re.MULTILINE)[:1]
        return bool(kind) and kind[0].rpartition(".")[2] in example.want
    if not example.want.strip() or doctest.OutputChecker().check_output(example.want, printed, FLAGS):
        return True
    # In a statement, prose or a comment may follow the result with no empty line between.
    wanted = example.want.split("\n")[: max(1, printed.count("\n"))]
    for want in (example.want, "\n".join(wanted)):
        with suppress(SyntaxError, ValueError, TypeError):
            return _same(ast.literal_eval(want.strip()), ast.literal_eval(printed.strip() or "None"))
    return False


def _same(shown: Any, found: Any) -> bool:
    """Sets and dicts in any order, and floats to the digits that are shown, if those are two or more."""
    if isinstance(shown, float) and isinstance(found, float):
        digits = len(repr(shown).partition(".")[2])
        return math.isclose(shown, found) or (digits > 1 and round(found, digits) == shown)
    if isinstance(shown, list | tuple) and type(shown) is type(found):
        return len(shown) == len(found) and all(map(_same, shown, found))
    if isinstance(shown, dict) and isinstance(found, dict):
        return shown.keys() == found.keys() and all(_same(value, found[key]) for key, value in shown.items())
    return bool(shown == found)


def _may_vary(assignment: Assignment, source: str) -> bool:
    """Checks other than `function` accept any path, move or assignment that is as good as the solution's."""
    words = set(re.findall(r"\w+", source))
    called = [each for each in assignment.problems.values() if getattr(each, "function", None) in words]
    is_random = any(
        re.search(rb"(import|from) (random|secrets)\b", data) for data in assignment.material.solution.values()
    )
    return is_random or any(each.check != "function" or each.model_fields_set & {"valid", "compare"} for each in called)
