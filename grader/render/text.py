"""A report for a terminal, or as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from rich.text import Text

from grader.model.cells import places
from grader.model.files import Files
from grader.model.points import number as written
from grader.model.points import rounded
from grader.model.report import Finding, Location, Note, Part, ProblemReport, Report
from grader.model.text import source_text
from grader.model.wording import counted

MOST_SOURCE_LINES = 12
WIDEST_SOURCE_LINE = 160
UNUSUAL = re.compile(r"[^\n -~]")
CODE = re.compile(r"`[^`\n]+`")


def harmless(text: str) -> str:
    """Users' text with control characters spelt out, so that it cannot move a cursor or reorder a line."""

    def shown(found: re.Match[str]) -> str:
        acts = unicodedata.category(found[0]) in {"Cc", "Cf", "Cs", "Zl", "Zp"} or found[0] in "\ufffe\uffff"
        return found[0].encode("unicode_escape").decode() if acts else found[0]

    return UNUSUAL.sub(shown, text.expandtabs(4))


def prose(message: str, style: str = "") -> Text:
    """A message, with what its backticks mark in colour."""
    text = Text(harmless(message), style)
    text.highlight_regex(CODE, "cyan")
    return text


def points(score: float, max_score: float) -> str:
    """`0.67 of 1`. A score that is not full is never rounded up to look it."""
    digits = next((n for n in range(2, 7) if rounded(score, n) != rounded(max_score, n)), 2)
    return f"{written(score, digits)} of {written(max_score, digits)}"


def headline(report: Report) -> Text:
    return Text(f"{harmless(report.submission)}: {points(report.score, report.max_score)}", "bold")


def styled(report: Report, files: Files) -> Text:
    """The whole report. `files` are the submission's, for the lines that it points at."""
    return _joined([headline(report), body(report, files)])


def body(report: Report, files: Files) -> Text:
    """All that follows the headline."""
    lines = [Text()]
    width = max((len(problem.id) for problem in report.problems), default=0)
    for problem in report.problems:
        lines.append(_heading(problem, width))
        if not _is_brief(problem) and (details := list(_details(problem, files))):
            lines += [Text(), *_indented(details)]
    if report.free_notes and lines[-1].plain:
        lines.append(Text())
    for note in report.free_notes:
        lines += [*_note(note, files), Text()]
    return _joined(lines)


def plain(report: Report, files: Files) -> str:
    return styled(report, files).plain


def plain_problem(problem: ProblemReport, files: Files) -> str:
    """One problem's findings and notes, without its heading."""
    return _joined(_details(problem, files)).plain


def plain_notes(notes: Iterable[Note], files: Files) -> str:
    return _joined(line for note in notes for line in (*_note(note, files), Text())).plain


def _heading(problem: ProblemReport, width: int) -> Text:
    mark = ("✗", "bold red") if problem.findings else ("✓", "green")
    aside = _summary(problem.findings[0]) if _is_brief(problem) else Text(counted(problem.cases, "case"), "dim")
    aside.append(", bonus" if problem.bonus else "", "dim")
    aside.append(", hidden until grades are released" if problem.hidden else "", "dim")
    score = points(problem.score, problem.max_score)
    return Text.assemble(mark, " ", (harmless(problem.id).ljust(width), "bold"), f"  {score:<10}  ", aside)


def _is_brief(problem: ProblemReport) -> bool:
    """Whether the problem is only `not_defined`, which is shown on one line."""
    bare = [Finding(kind="not_defined", message=each.message, file=each.file) for each in problem.findings[:1]]
    return bool(bare) and list(problem.findings) == bare and not problem.notes


def _summary(finding: Finding) -> Text:
    return Text.assemble(prose(finding.message, "bold"), "  ", (f"[{finding.kind}]", "red"))


def _details(problem: ProblemReport, files: Files) -> Iterator[Text]:
    """Paragraphs, each followed by an empty line."""
    for finding in problem.findings:
        yield from _finding(finding, files)
    if problem.findings and len(problem.parts) > 1:
        yield from (*map(_part, problem.parts), Text())
    if problem.scoring:
        yield from (Text("Score: ", "bold") + prose(problem.scoring), Text())
    for note in problem.notes:
        yield from (*_note(note, files), Text())


def _finding(finding: Finding, files: Files) -> Iterator[Text]:
    yield from (_summary(finding), Text())
    paragraphs = [list(_case(finding)), list(_source(finding.file, finding.lines, files))]
    if finding.location:
        paragraphs += _location(finding.location, finding.file, files)
    paragraphs += [
        [prose(exhibit.title, "italic"), *_indented([Text(harmless(exhibit.text.rstrip()))])]
        for exhibit in finding.exhibits
    ]
    for paragraph in filter(None, paragraphs):
        yield from (*_indented(paragraph), Text())
    if finding.hint:
        yield from (prose(finding.hint), Text())


def _location(location: Location, shown_file: str | None, files: Files) -> Iterator[list[Text]]:
    if location.file != shown_file:
        yield list(_source(location.file, location.lines, files))
    yield [prose(location.message, "bold" if location.kind == "repair" else "")]
    for edit in location.edits or ():
        title = prose(f"The edit, for staff: {edit.kind}", "italic")
        yield [title, *_indented([Text(harmless(edit.diff))])]


def _case(finding: Finding) -> Iterator[Text]:
    if finding.query:
        in_python = (finding.file or "").endswith(".py")
        yield Text(harmless(finding.query if in_python else f"?- {finding.query}."), "cyan")
    rows = [("with", finding.database, "")]
    for each in finding.inputs or ():
        text = each.text.rstrip("\n") or "(empty)"
        rows += [("file", each.file, ""), ("holding" if each.file else "input", text, "")]
    rows += [("expected", finding.expected, "green"), ("got", finding.actual, "red")]
    for label, value, style in rows:
        if value is not None:
            for number, line in enumerate(harmless(value).rstrip().split("\n")):
                yield Text.assemble((f"{'' if number else label:<10}", "dim"), (line, style))


def _part(part: Part) -> Text:
    mark = {1.0: ("✓", "green"), 0.0: ("✗", "red")}.get(part.credit, ("◐", "yellow"))
    share = f"  {part.credit:.0%} of its share" if 0 < part.credit < 1 else ""
    case = f"  fails on {harmless(part.fails_on)}" if part.fails_on else ""
    return Text.assemble(mark, " ", harmless(part.name), (share + case, "dim"))


def _note(note: Note, files: Files) -> Iterator[Text]:
    yield Text.assemble(("Note: ", "yellow"), prose(note.message), "  ", (f"[{note.kind}]", "dim"))
    yield from _indented(_source(note.file, note.lines, files))


def _source(file: str | None, numbers: Sequence[int], files: Files) -> Iterator[Text]:
    name = file or next(iter(files), "")
    if not numbers:
        return
    lines = source_text(name, files.get(name, b"")).split("\n") if name in files else []
    wanted = sorted({number for number in numbers if 1 <= number <= len(lines)})
    if not wanted:
        yield Text(f"{harmless(name)} line {', '.join(map(str, numbers))}".strip(), "dim")
        return
    if len(files) > 1:
        yield Text(harmless(name), "dim")
    in_cells = places(lines)
    labels = {number: str(in_cells.get(number, number)) for number in wanted[:MOST_SOURCE_LINES]}
    for number, label in labels.items():
        line = Text(harmless(lines[number - 1][: 2 * WIDEST_SOURCE_LINE]))
        line.truncate(WIDEST_SOURCE_LINE, overflow="ellipsis")
        yield Text.assemble((f"{label:>{max(map(len, labels.values()))}} │ ", "dim"), line)
    if len(wanted) > MOST_SOURCE_LINES:
        yield Text(f"and {counted(len(wanted) - MOST_SOURCE_LINES, 'more line')}", "dim")


def _indented(lines: Iterable[Text]) -> Iterator[Text]:
    for text in lines:
        for line in text.split("\n", allow_blank=True):
            yield Text("  ") + line if line.plain else line


def _joined(lines: Iterable[Text]) -> Text:
    text = Text("\n").join(lines)
    text.rstrip()
    return text
