"""A script's input and output as a finding shows them."""

import shlex
from collections.abc import Iterator
from os.path import commonprefix

from grader.checks.python.script.comparison import TextEquality
from grader.checks.python.script.contract import NOT_FILES, Contract
from grader.checks.python.script.runs import Run
from grader.engines.python.outcomes import printable
from grader.model.wording import first_lines, shortened

MOST_LINES, LINES_BEFORE = 12, 3
WIDEST, LETTERS_BEFORE = 160, 60


def deed(name: str, expected: str | None, actual: str | None) -> str:
    """What the program does wrong with one output, as a verb phrase."""
    if name == "status":
        return "exits with the wrong status"
    if actual is None:
        return f"does not write `{name}`"
    if expected is None:
        return f"writes `{name}` where it should not"
    what = "the wrong text" if actual.strip() else "nothing"
    return f"prints {what}" if name == "stdout" else f"writes {what} to `{name}`"


def hint(equality: TextEquality, expected: str | None, actual: str | None) -> str | None:
    if expected is None or actual is None:
        return None
    right, found = equality.units(expected), equality.units(actual)
    if "".join("".join(right).split()) == "".join("".join(found).split()):
        return "Only the spaces or line breaks differ."
    if [unit.lower() for unit in right] == [unit.lower() for unit in found]:
        return "Only capital and small letters differ."
    if sorted(right) == sorted(found):
        return "Only the order differs."
    rest = iter(found)
    if right and all(unit in rest for unit in right):
        return "All that is expected is there, but so is more. Is some of it left over from debugging?"
    return None


def side_by_side(equality: TextEquality, expected: str | None, actual: str | None) -> tuple[str, str]:
    """Both texts, from just before the place where they part."""
    if expected is None or actual is None:
        return beginning(expected), beginning(actual)
    right, found = equality.units(expected), equality.units(actual)
    place = equality.first_difference(right, found) or 0
    if equality.how == "words":
        start = max(0, place - MOST_LINES)
        skipped = "… " if start else ""
        right, found = ([skipped + " ".join(words[start : place + MOST_LINES])] for words in (right, found))
        place = 0
    alike = len(commonprefix(["".join(lines[place : place + 1]) for lines in (right, found)]))  # noqa: RUF071
    column = alike - LETTERS_BEFORE if alike >= WIDEST - 1 else 0
    if _excerpt(right, place, column).rstrip() == _excerpt(found, place, column).rstrip():  # it cannot be seen
        right, found = list(map(repr, right)), list(map(repr, found))
    return _excerpt(right, place, column), _excerpt(found, place, column)


def beginning(text: str | None) -> str:
    return "no such file" if text is None else _excerpt(text.rstrip().split("\n"), 0, 0)


def inputs(run: Run) -> Iterator[tuple[str, str]]:
    """A title and a text for each input that is hard to read in the command."""
    if "\n" in run.stdin.rstrip():
        yield "The standard input", beginning(run.stdin)
    for name, text in run.files.items():
        yield f"The file `{name}`", beginning(text)


def views(contract: Contract) -> list[str]:
    """The commands that show the outputs which are not printed."""
    lines = ["echo $?"] if "status" in contract.outputs else []
    return lines + [f"cat {shlex.quote(name)}" for name in contract.outputs if name not in NOT_FILES]


def _excerpt(lines: list[str], place: int, column: int) -> str:
    if not any(lines):
        return "(nothing)"
    start = 0 if place < MOST_LINES else place - LINES_BEFORE
    kept = first_lines(lines[start:], MOST_LINES)
    if column:
        kept = [f"…{line[column:]}" if line[column:] else line for line in kept]
    skipped = [f"… ({start:,} lines that are right)"] if start else []
    return "\n".join([*skipped, *(printable(shortened(line[:1000].expandtabs(), WIDEST)) for line in kept)])
