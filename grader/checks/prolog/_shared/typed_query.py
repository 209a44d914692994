"""Runs a query that a user typed against a program, and shows the answers as the toplevel would."""

from contextlib import closing

from grader.checks.base import AnyProblem, Bench
from grader.checks.prolog._shared.messages import last_line
from grader.engines.prolog import Session, atom, items, string
from grader.model.material import Material
from grader.model.query import Query
from grader.model.report import Finding, InputText, Note
from grader.model.runner import MEGABYTE

OUT_OF_BUDGET = "… (no end within 10,000,000 inferences)"
CPU_SECONDS = 3


def ask(bench: Bench, query: Query) -> str:
    with closing(Session(bench.runner, bench.material, bench.program)) as session:
        bench.notes += [
            Note(kind=note.note, message=note.message, file=note.file, lines=(note.line,) if note.line else ())
            for note in session.load(query.database).notes
            if note.file in session.texts
        ]
        return transcript(session, query)


def transcript(session: Session, query: Query) -> str:
    """What the toplevel would show, with what the program prints, for up to 20 answers."""
    if session.load(query.database).stopped:
        return "The program cannot be loaded."
    goal = f"grader_toplevel:toplevel({string(query.text)},{items(map(_source, query.inputs))})"
    reply = session.call(goal, query.database, cpu_seconds=CPU_SECONDS, output=MEGABYTE)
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


def query_of(problem: AnyProblem, finding: Finding, material: Material) -> Query | None:
    # A prediction's query is the question itself, and running it would give the answer away.
    if finding.query is None or problem.check == "prediction":
        return None
    return Query(text=f"{finding.query}.", database=finding.database or "", inputs=finding.inputs or ())


def _source(read: InputText) -> str:
    return f"file({atom(read.file)},text,{string(read.text)})" if read.file else f"input(text,{string(read.text)})"
