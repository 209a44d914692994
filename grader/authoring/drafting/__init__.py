"""Drafts an assignment's folder from a solution file."""

from pathlib import PurePath

from grader.authoring.drafting import prolog, python
from grader.authoring.drafting.draft import Ask, Draft, Question, agrees, open_questions
from grader.intake import accept
from grader.intake.naming import SUFFIXES, is_source, not_loaded
from grader.model.errors import BadInput
from grader.model.files import Files
from grader.model.runner import Language, Runner
from grader.model.text import source_text

__all__ = ["Ask", "Question", "draft", "open_questions", "read_solution", "title_for"]


def draft(name: str, solution: bytes, beside: Files, title: str, ask: Ask, runner: Runner) -> Files:
    """The folder's files. `ask` is called for whatever the solution does not say. Raises `BadInput`.

    `beside` are the source files next to the solution, which it may load.
    """
    language, file, text = read_solution(name, solution)
    result = Draft(title, language, file, text)
    for other, data in sorted(beside.items()):
        is_needed = other != name and is_source(other, language) and not not_loaded([other], [solution])
        if is_needed and agrees(ask, f"{name} loads {other}. Do students get that", suggestion=True):
            result.given[other] = source_text(other, data)
    if language == "prolog":
        prolog.fill(result, ask, runner)
    else:
        python.fill(result, ask, runner)
    return result.folder()


def read_solution(name: str, solution: bytes) -> tuple[Language, str, str]:
    """Its language, the name under which students hand it in, and its text. Raises `BadInput`."""
    language: Language = "python" if is_source(name, "python") else "prolog"
    if not is_source(name, language):
        raise BadInput(f"{name} is neither Prolog (.pl) nor Python (.py). Name the file that holds your solution.")
    file = PurePath(name).stem + SUFFIXES[language][0]
    text = source_text(file, accept([(name, solution)], [file], language)[file])
    return language, file, text


def title_for(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()
