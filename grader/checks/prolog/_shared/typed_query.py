"""Runs a query that a user typed against a program, and shows the answers as the toplevel would."""

from contextlib import closing

from grader.checks.prolog._shared.messages import last_line
from grader.engines.prolog import Session, string
from grader.model.files import Files
from grader.model.material import Material
from grader.model.runner import MEGABYTE, Runner

OUT_OF_BUDGET = "… (no end within 10,000,000 inferences)"


def ask(material: Material, program: Files, runner: Runner, query: str, database: str | None) -> str:
    """What the toplevel would show, with what the program prints, for up to 20 answers."""
    with closing(Session(runner, material, program)) as session:
        if session.load(database).stopped:
            return "The program cannot be loaded."
        reply = session.call(f"grader_toplevel:toplevel({string(query)})", database, cpu_seconds=5, output=MEGABYTE)
    lines: list[str] = []
    for record in reply.dicts():
        match record:
            case {"mistake": str(message)}:
                return message
            case {"printed": str(printed), "line": str(line)}:
                lines += filter(None, [printed.rstrip("\n"), line])
            case {"stopped": str(status)}:
                lines.append(OUT_OF_BUDGET if status == "budget" else last_line(status))
    if reply.stopped or not lines:
        lines.append(last_line("cpu"))
    return "\n".join(lines)
