"""A report as HTML: a fragment for the site, or one file that needs nothing else."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import resources

import jinja2
from markupsafe import Markup

from grader.model.files import Files
from grader.model.points import number
from grader.model.report import Finding, Location, Note, Report
from grader.model.wording import counted
from grader.render import pictures
from grader.render.html.code import Colouring, highlighted, listings, spans
from grader.render.html.glossary import glossary
from grader.render.html.prose import inline, prose
from grader.render.html.staff_feedback import StaffFeedback

Place = tuple[str, int]
"""A file's name and a line of it."""

TONES = ("noted", "suspect", "fault")
"""Of a marked line. Where it has several, the last wins."""

FILTERS = {"highlighted": highlighted, "inline": inline, "points": number, "prose": prose}

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
_templates.filters.update(FILTERS, counted=counted, drawn=pictures.draw, spans=spans)


def stylesheet() -> str:
    folder = resources.files(__name__) / "static"
    return "".join((folder / name).read_text(encoding="utf-8") for name in ("base.css", "report.css"))


def fragment(
    report: Report | None,
    files: Files,
    *,
    help_url: str = "",
    comments: Mapping[Place, Markup] | None = None,
    under_case: Callable[[Finding], str] | None = None,
) -> Markup:
    """The findings beside the source, or the source alone.

    `comments` go under the lines that they are about, and `under_case(finding)` under that finding's failing case.
    """
    sources = listings(files)
    numbers = {source.name: number for number, source in enumerate(sources, 1)}

    def file_of(remark: Finding | Location | Note) -> str | None:
        name = remark.file or next(iter(numbers), None)
        return name if name in numbers else None

    marks: dict[str | None, dict[int, str]] = defaultdict(dict)
    for tone, remark, line in sorted(_marked_lines(report), key=lambda mark: TONES.index(mark[0])):
        marks[file_of(remark)][line] = tone
    return Markup(
        _templates.get_template("report.html").render(
            report=report,
            coloured=Colouring(),
            sources=sources,
            numbers=numbers,
            file_of=file_of,
            marks=marks,
            comments=comments or {},
            under_case=under_case,
            language=next((source.language for source in sources if source.language), None),
            glossary=glossary(),
            help_url=help_url,
        )
    )


def page(
    report: Report, files: Files, title: str, grade_lines: Sequence[str] = (), feedback: StaffFeedback | None = None
) -> str:
    """One file, with its styles, its pictures and the explanation of each kind that it names."""
    kinds = {remark.kind for remark in _remarks(report)}
    feedback, on_lines = feedback or StaffFeedback(), defaultdict[Place, Markup](Markup)
    for comment in feedback.comments:
        if comment.place:
            on_lines[comment.place] += Markup('<p class="comment typed">{}</p>').format(inline(comment.text))
    return _templates.get_template("page.html").render(
        title=title,
        grade_lines=grade_lines,
        report=report,
        feedback=feedback,
        body=fragment(report, files, comments=on_lines),
        stylesheet=Markup(stylesheet()),
        explanations={kind: text for kind, text in glossary().items() if kind in kinds},
    )


def _marked_lines(report: Report | None) -> Iterator[tuple[str, Finding | Location | Note, int]]:
    for remark in _remarks(report):
        lines = set(remark.lines)
        if isinstance(remark, Finding) and (location := remark.location):
            yield from (("fault" if location.kind == "repair" else "suspect", location, n) for n in location.lines)
            lines -= set(location.lines if location.file == remark.file else ())
        yield from (("fault" if isinstance(remark, Finding) else "noted", remark, line) for line in lines)


def _remarks(report: Report | None) -> list[Finding | Note]:
    if report is None:
        return []
    remarks: list[Finding | Note] = [*report.notes]
    for problem in report.problems:
        remarks += [*problem.findings, *problem.notes]
    return remarks
