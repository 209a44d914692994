"""Turns a Jupyter notebook into the program that its code cells make up. Every line keeps its place in its cell."""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from grader.intake.entries import inner_path
from grader.intake.limits import MAX_SOURCE_BYTES, MEGABYTE, Refused
from grader.intake.naming import is_source
from grader.model.cells import heading
from grader.model.files import Files
from grader.model.text import text_of

_WRITES_FILE = re.compile(r"""%%(?:writefile|file)\s+(?P<append>(?:-a|--append)\s+)?['"]?(?P<path>[^'"]+)""")
_RUNS_ITS_BODY = re.compile(r"%%(time|timeit|capture|prun|debug|python3?)\b")
_TIMED = re.compile(r"(?P<before>\s*+(?:[\w.,\[\] ]++=\s*+)?)%time\s++(?:--?[\w-]++\s++)*+(?P<code>\S.*)")
_ASSIGNED = re.compile(r"(?P<before>\s*+[\w.,\[\]() ]++=\s*+)[%!]")
_COMMAND = re.compile(
    r"(?P<indent>\s*+)(?:[%!?]|[\w.*]++\?\??\s*$"
    # IPython takes these without their `%`.
    r"|(?:pip|conda|cd|ls|cat|mkdir|run|matplotlib|load_ext|autoreload|timeit)\s++"
    r"(?:(?!(?:if|and|or|not|in|is)\b)[\w~]|[-./](?!/?=|\s))|(?:ls|pwd)\s*$)"
)
_TOKEN = re.compile(r"""\\.|\"\"\"|'''|["'#()\[\]{}]""")
_MOST_CELLS = 1000


def read_notebook(path: str, data: bytes, language: str) -> Files:
    """The notebook's code under its own path, and beside it each source file that a `%%writefile` cell makes."""
    kernel, cells = _cells(path, data)
    if sum(len(line) + 1 for _, lines in cells for line in lines) > MAX_SOURCE_BYTES:
        raise Refused(f"The code in {path} is larger than the limit of {MAX_SOURCE_BYTES // MEGABYTE} MB.")
    if len(cells) > _MOST_CELLS:
        raise Refused(f"{path} has more than the limit of {_MOST_CELLS:,} code cells.")
    is_in_language = kernel in ("", language) or language in kernel
    programs: dict[str, list[str]] = defaultdict(list)
    for number, lines in cells:
        first = next(index for index, line in enumerate(lines) if line.strip())
        written = _WRITES_FILE.match(lines[first].strip())
        target = written and inner_path(posixpath.join(posixpath.dirname(path), written["path"].strip()))
        if written and target and is_source(target, language):
            kept = programs[target] if written["append"] else []
            programs[target] = [*kept, heading(number, language), *[""] * (first + 1), *lines[first + 1 :]]
        elif is_in_language:
            programs[path] += [heading(number, language), *(_python(lines, first) if language == "python" else lines)]
    if not programs:
        what = "has no code in it" if is_in_language else f"is a notebook in another language than {language.title()}"
        raise Refused(f"{path} {what}. Save your work, and hand it in again.")
    return {name: "\n".join([*lines, ""]).encode(errors="replace") for name, lines in programs.items()}


def _cells(path: str, data: bytes) -> tuple[str, list[tuple[int, list[str]]]]:
    """The kernel's language, and the lines of each code cell that has any. Cells of all kinds are counted, from 1."""
    try:
        notebook: Any = json.loads(text_of(data))
        metadata = notebook.get("metadata", {})
        kernel = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name", "")
        numbered = enumerate(notebook["cells"], 1)
        sources = [(number, "".join(cell["source"])) for number, cell in numbered if cell["cell_type"] == "code"]
        return kernel.lower(), [(number, re.split(r"\r\n?|\n", text)) for number, text in sources if text.strip()]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refused(f"{path} is a broken notebook. Open it in Jupyter, save it, and hand it in again.") from error


def _python(lines: Sequence[str], first: int) -> list[str]:
    """A cell as plain Python, with what only IPython understands turned into comments. Its first line is not blank."""
    indent = lines[first].removesuffix(lines[first].lstrip())
    lines = [line.removeprefix(indent) for line in lines]
    if lines[first].startswith("%%") and not _RUNS_ITS_BODY.match(lines[first]):
        return [f"# {line}" for line in lines]
    return list(_without_commands(lines))


def _without_commands(lines: Sequence[str]) -> Iterator[str]:
    """A `%` or `!` begins a command only where a statement begins, and not inside brackets or a string."""
    quote, depth, is_continued, in_command = "", 0, False, False
    for line in lines:
        begins_statement = not (quote or depth or is_continued)
        if begins_statement and (timed := _TIMED.match(line)):
            line = timed["before"] + timed["code"]
        replaced = None
        if in_command:
            replaced = f"# {line}"
        elif begins_statement and (assigned := _ASSIGNED.match(line)):
            replaced = f"{assigned['before']}[]  # {line[assigned.end() - 1 :]}"
        elif begins_statement and (command := _COMMAND.match(line)):
            replaced = f"{command['indent']}pass  # {line.lstrip()}" if command["indent"] else f"# {line}"
        else:
            quote, depth = _scan(line, quote, depth)
        in_command = replaced is not None and line.endswith("\\")
        is_continued = replaced is None and line.endswith("\\") and not line.lstrip().startswith("#")
        yield replaced or line


def _scan(line: str, quote: str, depth: int) -> tuple[str, int]:
    """The string and the number of brackets that are open after a line of Python."""
    for token in _TOKEN.findall(line):
        if quote:
            quote = "" if token.startswith(quote) else quote
        elif token == "#":
            break
        elif token[0] in "\"'":
            quote = token
        elif token[0] != "\\":
            depth = max(0, depth + (1 if token in "([{" else -1))
    return quote if len(quote) == 3 or line.endswith("\\") else "", depth
