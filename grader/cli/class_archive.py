"""A learning system's "download all" zip in `grader check`: a gradebook, and a feedback file for each student."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import click

from grader.cli.outputs import Output
from grader.cli.terminal import show, write
from grader.lms.archives import open_archive
from grader.lms.feedback import FeedbackNames
from grader.lms.gradebooks import Column, Line, Result, write_gradebook
from grader.lms.matching import Match, label, match
from grader.lms.rosters import RosterEntry, read_roster
from grader.lms.sheets import MAX_BYTES
from grader.model.errors import BadInput
from grader.model.files import Files
from grader.model.points import number, rounded
from grader.model.report import Report
from grader.model.wording import counted
from grader.render.text import harmless
from grader.spec import Assignment

_NEEDS_NO_ROSTER = {"Canvas": "canvas", "Blackboard": "blackboard"}


class ClassArchive(Output):
    """Of a student's attempts, the last that can be graded counts. No late penalty is taken."""

    def __init__(
        self,
        path: str,
        assignment: Assignment,
        *,
        roster: Path | None = None,
        gradebook: Path | None = None,
        format_name: str | None = None,
        column: str | None = None,
        feedback: Path | None = None,
    ) -> None:
        self._assignment, self._gradebook, self._column, self._feedback = assignment, gradebook, column, feedback
        self._format = format_name or ("xlsx" if gradebook and gradebook.suffix.lower() == ".xlsx" else "csv")
        archive, people = open_archive(Path(path), assignment.submit), _read_people(roster) if roster else None
        self._system = archive.system
        if not people and self._format not in ("csv", "xlsx", _NEEDS_NO_ROSTER.get(archive.system)):
            raise BadInput(f"This zip from {archive.system} lacks the ids of a {self._format} import. Add --roster.")
        matching = match(archive, people, assignment.submit, assignment.language)
        last = {each.person.login: each for each in matching.matches}
        shown = click.format_filename(path).rstrip("/")
        self._matches = {f"{shown}/{label(each.hand_in)}": each for each in last.values()}
        self._students: dict[RosterEntry, Result] = {
            **{each: "missing" for each in people or () if each.role in (None, "student") and not each.dropped},
            **{each.person: "pending" for each in last.values()},
        }
        self._students.update({each: "pending" for each in matching.unsettled if not people or each in self._students})
        self._names, self._left_out = FeedbackNames(), 0
        self.work: Sequence[tuple[str, Callable[[], Files]]] = [
            *((name, partial(dict, each.files)) for name, each in self._matches.items()),
            *((f"{shown}/{what}", partial(_refuse, why)) for what, why in matching.skipped),
        ]
        if gradebook:
            self._write_gradebook(gradebook)  # fail now, and not after the whole class

    @classmethod
    def among(cls, paths: Sequence[str], assignment: Assignment, **options: Any) -> Self:
        if len(paths) != 1:
            raise BadInput("--gradebook, --feedback and --roster take one learning system's zip as the submission.")
        if not options["gradebook"] and (options["format_name"] or options["column"]):
            raise BadInput("--format and --column describe a gradebook. Add --gradebook FILE.")
        inputs = [Path(each).resolve() for each in (paths[0], options["roster"]) if each]
        if options["gradebook"] and options["gradebook"].resolve() in inputs:
            raise BadInput(f"The gradebook would overwrite {options['gradebook']}. Give it another name.")
        return cls(paths[0], assignment, **options)

    def graded(self, report: Report, files: Files) -> None:
        found = self._matches[report.submission]
        self._students[found.person] = report.score
        name = found.person.name or found.person.login
        marks = [f"{number(report.score)} / {number(report.max_score)}"]
        marks += ["late"] * found.hand_in.late + ["matched by name alone"] * found.by_name
        who = name if name == found.person.login else f"{name} ({found.person.login})"
        show(harmless(f"{who}: {', '.join(marks)}"), err=True)
        if self._feedback:
            from grader.render.html import page

            text = page(report.model_copy(update={"submission": name}), files, self._assignment.title)
            write(self._feedback / self._names.of(self._stem(found)), text.encode())

    def not_graded(self, name: str, cause: str) -> None:
        self._left_out += 1

    def finish(self) -> None:
        states = ["graded" if isinstance(each, float) else each for each in self._students.values()]
        tally = ", ".join(f"{states.count(state)} {state}" for state in ("graded", "pending", "missing"))
        lines = [f"{self._system}, {counted(len(states), 'student')}: {tally}."]
        if self._left_out:
            lines.append(
                f"Left out: {counted(self._left_out, 'hand-in')}, named above with `not graded` and the cause."
            )
        if any(problem.by_hand for problem in self._assignment.problems.values()):
            lines.append("The points leave out the problems that are marked by hand.")
        if self._gradebook:
            self._write_gradebook(self._gradebook)
            lines.append(f"The gradebook is {self._gradebook}.")
        lines += [f"The feedback is in {self._feedback}."] if self._feedback and "graded" in states else []
        show(*lines, err=True)

    def _stem(self, found: Match) -> str:
        """Moodle hands out a zip of feedback files that are named as it names submissions."""
        if self._system != "Moodle":
            return found.person.login
        return f"{found.hand_in.name.replace('_', ' ')[:40]}_{found.hand_in.key}_assignsubmission_file_feedback"

    def _write_gradebook(self, file: Path) -> None:
        assignment = self._assignment
        most = assignment.max_checked
        lines = [
            Line(person, [result], rounded(100 * result / most) if most and isinstance(result, float) else None)
            for person, result in sorted(self._students.items(), key=lambda each: each[0].login)
        ]
        columns = [Column(assignment.name, self._column or assignment.title, most)]
        write(file, write_gradebook(self._format, columns, lines))


def _read_people(roster: Path) -> list[RosterEntry]:
    try:
        with roster.open("rb") as file:
            return read_roster(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise BadInput(f"{roster} cannot be read: {error.strerror}.") from error
    except BadInput as error:
        raise BadInput(f"{roster}: {error}") from error


def _refuse(why: str) -> Files:
    raise BadInput(why)
