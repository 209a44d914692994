"""Asks the questions of `grader new`, and writes the folder."""

from pathlib import Path

import click

from grader.authoring.drafting import Question, draft, open_questions, title_for
from grader.cli.terminal import assignment_in, show, write
from grader.grading import cached_plan
from grader.model.errors import BadInput
from grader.model.wording import counted
from grader.render.text import harmless
from grader.sandbox import Bubblewrap
from grader.spec.folder import YAML


def new(solution: Path, folder: Path, title: str | None, *, yes: bool) -> int:
    """Returns the exit status."""
    if folder.is_dir() and any(folder.iterdir()):
        raise BadInput(f"{folder} is there already. Name another folder after the solution.")
    title = title or title_for(folder.resolve().name)
    runner = Bubblewrap.from_environment(private=[folder, solution.parent])
    beside = {path.name: path.read_bytes() for path in solution.parent.glob(f"*{solution.suffix}") if path.is_file()}
    files = draft(solution.name, solution.read_bytes(), beside, title, _suggested if yes else _asked, runner)
    for path, data in files.items():
        write(folder / path, data)
    show(f"Wrote {folder}: {', '.join(sorted(files))}.")
    if questions := open_questions(files):
        for question in questions:
            show(harmless(f"{folder / YAML}:{question.line}: {question.message}"))
        show(f"Settle {counted(len(questions), 'open question')}, and then run: grader verify {folder}")
        return 0
    with assignment_in(folder) as assignment:
        cached_plan(assignment, runner)
    show(f"Read it over, and then run: grader verify {folder}")
    return 0


def _asked(question: Question) -> str:
    kind = click.Choice(question.choices, case_sensitive=False) if question.choices else None
    try:
        answer: str = click.prompt(harmless(question.text), question.suggestion, type=kind)
    except click.Abort:
        raise BadInput("\nNothing was written. With --yes, the suggestions are taken without asking.") from None
    return answer.strip()


def _suggested(question: Question) -> str:
    if question.suggestion is None:
        raise BadInput(f"{question.text}: there is no suggestion for this. Leave out --yes, and answer it.")
    show(harmless(f"{question.text}: {question.suggestion}"))
    return question.suggestion
