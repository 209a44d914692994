"""A learning system's "download all" zip in `grader check`: a gradebook, and a feedback file for each student."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self

import click

from grader.cli.class_options import LateRules, assigned_people, by_piece, read_list
from grader.cli.outputs import Output
from grader.cli.terminal import show, write
from grader.intake import Wanted
from grader.lms.archives import open_archive
from grader.lms.feedback import FeedbackNames
from grader.lms.gradebooks import Column, Line, Result
from grader.lms.matching import DRAFT, Choices, Match, match
from grader.lms.platform_files import gradebook_files
from grader.lms.rosters import RosterEntry
from grader.model.errors import BadInput
from grader.model.files import Files
from grader.model.points import number, rounded
from grader.model.report import Report
from grader.model.wording import counted, listed
from grader.render.text import harmless
from grader.spec import Assignment

_NEEDS_NO_ROSTER = {"Canvas": "canvas", "Blackboard": "blackboard"}


class ClassArchive(Output):
    """Of a student's attempts, the last that can be graded counts."""

    def __init__(
        self,
        path: str,
        assignment: Assignment,
        *,
        roster: Path | None = None,
        gradebook: Path | None = None,
        format_name: str | None = None,
        column: str | None = None,
        lms_points: float | None = None,
        feedback: Path | None = None,
        assign: Sequence[str] = (),
        choose: Sequence[str] = (),
        **late_options: Any,
    ) -> None:
        self._assignment, self._gradebook, self._feedback = assignment, gradebook, feedback
        self._format = format_name or ("xlsx" if gradebook and gradebook.suffix.lower() == ".xlsx" else "csv")
        people = read_list(roster) if roster else None
        archive = open_archive(Path(path), assignment.submit, people.people if people else ())
        self._system, self._late = archive.system, LateRules.read(archive, **late_options)
        if not people and self._format not in ("csv", "xlsx", _NEEDS_NO_ROSTER.get(archive.system)):
            raise BadInput(f"This zip from {archive.system} lacks the ids of a {self._format} import. Add --roster.")
        title = column or assignment.title
        if not lms_points and people and self._format == archive.system.lower():
            lms_points = people.points_of(title)
        # In the system's own column, the points that are marked by hand are still to come.
        most = assignment.max_score if column or lms_points else assignment.max_checked
        self._column = Column(assignment.name, title, most, lms_points, is_existing=bool(column))

        choices = Choices(assigned_people(archive, people, assign), by_piece(archive, choose, "--choose"))
        self._matching = matching = match(archive, people, Wanted.of(assignment), choices)
        last = {person: each for each in matching.matches for person in each.people}
        shown = click.format_filename(path).rstrip("/")
        self._matches = {
            f"{shown}/{each.hand_in.label}": each._replace(people=[own for own in each.people if last[own] is each])
            for each in last.values()
        }
        students = (
            [each for each in people.people if each.role in (None, "student") and not each.dropped] if people else []
        )
        self._students: dict[RosterEntry, Result] = {
            **dict.fromkeys(students, "pending" if matching.has_open_group else "missing"),
            **dict.fromkeys(last, "pending"),
        }
        self._students.update({each: "pending" for each in matching.unsettled if not people or each in self._students})
        self._names, self._left_out, self._waiting = FeedbackNames(), 0, 0
        self.work: Sequence[tuple[str, Callable[[], Files]]] = [
            *((name, partial(dict, each.received.files)) for name, each in self._matches.items()),
            *((f"{shown}/{what}", partial(_refuse, why)) for what, why in matching.skipped if why != DRAFT),
        ]
        if gradebook:
            self._write_gradebook(gradebook)  # fail now, and not after the whole class

    @classmethod
    def among(cls, paths: Sequence[str], assignment: Assignment, **options: Any) -> Self:
        if len(paths) != 1:
            raise BadInput("The options for a class take one learning system's zip as the submission.")
        if not options["gradebook"] and (options["format_name"] or options["column"] or options["lms_points"]):
            raise BadInput("--format, --column and --lms-points describe a gradebook. Add --gradebook FILE.")
        inputs = [Path(each).resolve() for each in (paths[0], options["roster"]) if each]
        if options["gradebook"] and options["gradebook"].resolve() in inputs:
            raise BadInput(f"The gradebook would overwrite {options['gradebook']}. Give it another name.")
        return cls(paths[0], assignment, **options)

    @property
    def is_unsettled(self) -> bool:
        """Whether a grade waits for late days or for a group's members."""
        return bool(self._waiting) or self._matching.has_open_group

    def graded(self, report: Report, files: Files) -> None:
        found = self._matches[report.submission]
        points, lateness = self._late.applied(found.hand_in, report.score)
        self._waiting += points is None
        marks = [f"{number(report.score)} / {number(report.max_score)}", lateness, found.received.mistake]
        marks.append("matched by name alone" if found.by_name else None)
        for person in found.people:
            self._students[person] = "pending" if points is None else points
            name = person.name or person.login
            who = name if name == person.login else f"{name} ({person.login})"
            show(harmless(f"{who}: {', '.join(filter(None, marks))}"), err=True)
            # Moodle hands a group's one file to all its members.
            if self._feedback and (self._system != "Moodle" or person == found.people[0]):
                from grader.render.html import page

                own = report.model_copy(update={"submission": name if len(found.people) == 1 else found.hand_in.name})
                grade_lines = [f"{lateness.capitalize()}."] if lateness and points != report.score else []
                text = page(own, files, self._assignment.title, grade_lines)
                write(self._feedback / self._names.of(self._stem(found, person)), text.encode())

    def not_graded(self, name: str, cause: str) -> None:
        self._left_out += 1

    def finish(self) -> None:
        states = [each if isinstance(each, str) else "graded" for each in self._students.values()]
        tally = ", ".join(f"{states.count(state)} {state}" for state in ("graded", "pending", "missing"))
        lines = [f"{self._system}, {counted(len(states), 'student')}: {tally}.", *self._remarks()]
        if self._gradebook:
            lines.append(f"The gradebook is {listed([str(each) for each in self._write_gradebook(self._gradebook)])}.")
        lines += [f"The feedback is in {self._feedback}."] if self._feedback and "graded" in states else []
        show(*map(harmless, lines), err=True)

    def _remarks(self) -> list[str]:
        matching, problems = self._matching, self._assignment.problems.values()
        lines = [f"{what} is not graded. {why}" for what, why in matching.skipped if why == DRAFT]
        if self._left_out:
            lines.append(
                f"Left out: {counted(self._left_out, 'hand-in')}, named above with `not graded` and the cause."
            )
        lines += [f"{each.piece}: {each.why}" for each in matching.questions.values() if each.is_open_group]
        if matching.has_open_group or any(not each.people or each.files for each in matching.questions.values()):
            lines.append("Settle a doubtful piece with --assign PIECE=LOGIN,LOGIN or --choose PIECE=FILE.")
        if self._waiting:
            lines.append("Work that is late by an unknown amount is pending. Add --days-late PIECE=N or --waive-late.")
        elif not self._late.penalty and any(each.hand_in.called_late for each in self._matches.values()):
            lines.append("No late penalty was taken. Add --late-penalty PERCENT for one.")
        if any(problem.by_hand for problem in problems):
            lines.append("The points leave out the problems that are marked by hand.")
        if self._gradebook and any(problem.hidden for problem in problems):
            lines.append("The points include the hidden problems.")
        return lines

    def _stem(self, found: Match, person: RosterEntry) -> str:
        """Moodle hands out a zip of feedback files that are named as it names submissions."""
        if self._system != "Moodle":
            return person.login
        return f"{found.hand_in.name.replace('_', ' ')[:40]}_{found.hand_in.key}_assignsubmission_file_feedback"

    def _write_gradebook(self, file: Path) -> list[Path]:
        most = self._assignment.max_checked
        lines = [
            Line(person, [result], None if isinstance(result, str) or not most else rounded(100 * result / most))
            for person, result in sorted(self._students.items(), key=lambda each: each[0].login)
        ]
        parts = gradebook_files(self._format, [self._column], lines)
        # The first goes where it was asked for, over the empty file from before the grading.
        paths = [file.with_stem(f"{file.stem}-{part}") if index else file for index, part in enumerate(parts)]
        for path, data in zip(paths, parts.values(), strict=True):
            write(path, data)
        return paths


def _refuse(why: str) -> Files:
    raise BadInput(why)
