"""`grader check --thorough`: a second look at the programs with full marks, once all are graded."""

import json
from contextlib import suppress
from textwrap import indent

from grader.cli.outputs import Output
from grader.cli.terminal import progress, show
from grader.grading import Plan
from grader.grading.second_look import ROUNDS, FoundCase, Progress, SecondLook, next_in_turn
from grader.model.files import Files
from grader.model.report import Report
from grader.model.runner import Runner
from grader.model.wording import counted
from grader.render.text import harmless, plain_problem


class Thorough(Output):
    def __init__(self, plan: Plan, runner: Runner, *, as_json: bool) -> None:
        self._look, self._as_json = SecondLook(plan, runner), as_json
        self._programs: list[tuple[str, Files]] = []
        self._progress: dict[int, Progress] = {}
        self._first_to_fail: list[Files] = []
        self.found: list[FoundCase] = []

    def graded(self, report: Report, files: Files) -> None:
        if (start := Progress.at_start(report)).right:
            self._progress[len(self._programs)] = start
            self._programs.append((report.submission, files))

    def finish(self) -> None:
        """Ctrl-C ends the look, and what it has found is still printed."""
        with suppress(KeyboardInterrupt), progress("A second look", ROUNDS * len(self._programs)) as advance:
            while (place := next_in_turn(self._progress, len(self.found))) is not None:
                before, files = self._progress[place], self._programs[place][1]
                self._progress[place], new = self._look.step(files, before, self.found)
                self.found += new
                self._first_to_fail += [files] * len(new)
                if self._progress[place].rounds > before.rounds:
                    advance()
        cases = sum(each.cases for each in self._progress.values())
        if self._as_json:
            self._print_json(cases)
        else:
            self._print_text(cases)

    def _failing(self, number: int) -> list[str]:
        return [self._programs[place][0] for place, each in self._progress.items() if number in each.fails]

    def _print_json(self, cases: int) -> None:
        found = [
            {**case.model_dump(exclude_none=True), "submissions": self._failing(number)}
            for number, case in enumerate(self.found)
        ]
        print(json.dumps({"second_look": {"programs": len(self._programs), "cases": cases, "found": found}}))

    def _print_text(self, cases: int) -> None:
        tried = f"{counted(cases, 'fresh case')} on {counted(len(self._programs), 'program')}"
        show(f"A second look at full marks: {tried}. {'No score has changed.' if self.found else 'None failed.'}")
        for number, (case, files) in enumerate(zip(self.found, self._first_to_fail, strict=True)):
            names = self._failing(number)
            fail = f"{counted(len(names), 'program')} with full marks {'fails' if len(names) == 1 else 'fail'}"
            show("", harmless(f"✗ {case.problem}: {fail} this case: {', '.join(names)}"), "")
            show(indent(plain_problem(case.report, files), "  "))
            show(harmless(f"  To ask it of everyone, add it under the problem's `{case.key}`: {case.example}"))
