"""Where `grader check` sends its reports. Renderers are slow to import, so each is imported when it is used."""

import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from grader.cli.terminal import show, write
from grader.model.files import Files
from grader.model.report import Report

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


class Output:
    is_for_staff = False
    """Whether it gets the edits of `--edits`. A file that may be handed to a student never does."""

    def scored(self, report: Report) -> None:
        """Called before `graded` if the search for faulty lines comes between."""

    def graded(self, report: Report, files: Files) -> None:
        pass

    def not_graded(self, name: str, cause: str) -> None:
        pass

    def finish(self) -> None:
        pass


class JsonLines(Output):
    is_for_staff = True

    def graded(self, report: Report, files: Files) -> None:
        print(report.as_json(), flush=True)


class Terminal(Output):
    is_for_staff = True

    def __init__(self) -> None:
        self._tally = Counter({"with full marks": 0, "with findings": 0})
        self._has_headline = False

    def scored(self, report: Report) -> None:
        from grader.render.text import headline

        show(headline(report))
        self._has_headline = True

    def graded(self, report: Report, files: Files) -> None:
        from grader.render.text import body, styled

        show(body(report, files) if self._has_headline else styled(report, files), "")
        self._has_headline = False
        self._tally["with full marks" if report.has_full_marks else "with findings"] += 1

    def not_graded(self, name: str, cause: str) -> None:
        self._tally["not graded"] += 1

    def finish(self) -> None:
        if self._tally.total() > 1:
            shares = ", ".join(f"{number} {what}" for what, number in self._tally.items())
            show(f"{self._tally.total()} submissions: {shares}.")


class JUnit(Output):
    def __init__(self, file: Path) -> None:
        write(file, b"")  # fail now, and not after the whole class
        self._file = file
        self._suites: list[Element] = []

    def graded(self, report: Report, files: Files) -> None:
        from grader.render import junit

        self._suites.append(junit.suite(report, files))

    def not_graded(self, name: str, cause: str) -> None:
        from grader.render import junit

        self._suites.append(junit.not_graded(name, cause))

    def finish(self) -> None:
        from grader.render import junit

        write(self._file, junit.document(self._suites))


class Pages(Output):
    """One HTML file for each submission, since each is for a different student's eyes."""

    def __init__(self, target: Path, title: str, *, several: bool) -> None:
        self._target = target
        self._title = title
        self._is_folder = several or target.suffix.lower() not in (".html", ".htm")
        self._used: Counter[str] = Counter()

    def graded(self, report: Report, files: Files) -> None:
        from grader.render.html import page

        file = self._target / self._name(report.submission) if self._is_folder else self._target
        write(file, page(report, files, self._title).encode())

    def _name(self, submission: str) -> str:
        stem = re.sub(r"[^\w.@-]+", "_", submission).strip("._")[-60:] or "submission"
        self._used[stem.casefold()] += 1
        times = self._used[stem.casefold()]
        return f"{stem}.html" if times == 1 else f"{stem}~{times}.html"
