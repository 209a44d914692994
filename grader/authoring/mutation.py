"""Mutation testing: finds small changes to the solution that still get full marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from grader.authoring import prolog
from grader.authoring.mutant import Mutant
from grader.checks.python import _edits as python_edits
from grader.grading import Plan
from grader.grading.parallel import in_order
from grader.grading.scoring import is_right
from grader.model.edits import Edit, Slip, edited
from grader.model.errors import BadAssignment, Mistake
from grader.model.runner import Runner
from grader.model.text import source_bytes, source_text
from grader.spec import Assignment
from grader.spec.document import Document
from grader.spec.folder import MUTANTS

ADDED_CUTS = "cuts added"
"""The entry of mutants.yaml that explains every added cut that gets full marks."""


@dataclass(frozen=True)
class Mutation:
    caught: tuple[Mutant, ...]
    equivalent: tuple[Mutant, ...]
    """They get full marks, and mutants.yaml says why they should."""
    survivors: tuple[Mutant, ...]
    """They get full marks, and nobody has said why."""
    stale: tuple[Mistake, ...]
    """Entries of mutants.yaml that do not hold."""


def mutants_of(assignment: Assignment, runner: Runner) -> list[Mutant]:
    """Always the same ones, by their kind of slip and then in the order of the solution's text."""
    solution = assignment.material.solution
    mutants = []
    seen: Counter[str] = Counter()
    for file in (file for file in assignment.submit if file in solution):
        text = source_text(file, solution[file])
        for edit in _edits(assignment, file, text, runner):
            seen[edit.name] += 1
            name = edit.name if seen[edit.name] == 1 else f"{edit.name} ({seen[edit.name]})"
            files = {**solution, file: source_bytes(file, edited(text, [edit]))}
            mutants.append(Mutant(name, edit.subject, file, edit.line, files, edit.slip))
    return sorted(mutants, key=lambda mutant: mutant.slip)


def try_mutants(
    assignment: Assignment,
    mutants: Sequence[Mutant],
    plan: Plan,
    runner: Runner,
    jobs: int = 1,
    advance: Callable[[], None] = lambda: None,
) -> Mutation:
    """Grade `mutants`, calling `advance` after each. Raises `BadAssignment` for a malformed mutants.yaml."""
    record = _record(assignment)
    explained = record.value or {}

    def survives(mutant: Mutant) -> bool:
        return is_right(plan, mutant.files, runner, _likeliest_first(assignment, mutant))

    def is_explained(mutant: Mutant) -> bool:
        return mutant.name in explained or (mutant.slip == Slip.ADDED_CUT and ADDED_CUTS in explained)

    caught: list[Mutant] = []
    right: list[Mutant] = []
    for mutant, survived in in_order(survives, mutants, min(jobs, len(mutants))):
        (right if survived else caught).append(mutant)
        advance()

    stale = []
    for name in explained:
        if any(mutant.name == name for mutant in caught):
            stale.append(
                record.mistake((name,), "this mutant loses points, so it is not equivalent. Remove the entry.")
            )
        elif name != ADDED_CUTS and not any(mutant.name == name for mutant in right):
            stale.append(record.mistake((name,), "the solution has no such mutant. Remove the entry."))
    return Mutation(
        caught=tuple(caught),
        equivalent=tuple(mutant for mutant in right if is_explained(mutant)),
        survivors=tuple(mutant for mutant in right if not is_explained(mutant)),
        stale=tuple(stale),
    )


def _edits(assignment: Assignment, file: str, text: str, runner: Runner) -> Iterator[Edit]:
    if assignment.language == "prolog":
        yield from prolog.changes(text, assignment.material, runner)
    elif file.endswith(".py"):
        try:
            yield from python_edits.mutations(text)
        except SyntaxError as error:  # the sandbox's Python may be newer than ours
            raise BadAssignment(
                [Mistake(f"solution/{file}", error.lineno, f"cannot mutate it: {error.msg}.")]
            ) from None


def _likeliest_first(assignment: Assignment, mutant: Mutant) -> list[str]:
    """Problems in the order in which to try them. A helper is mostly defined just after what it helps."""
    lines = source_text(mutant.file, assignment.material.solution[mutant.file]).split("\n")

    def distance(id_: str) -> int:
        name = re.split(r"[(/\s]", assignment.problems[id_].headline().removeprefix("def ").removeprefix("class "))[0]
        starts = re.compile(rf"(?:def |class )?{re.escape(name)}\b")
        found = (abs(number - mutant.line) for number, line in enumerate(lines, 1) if starts.match(line))
        return 0 if name == mutant.subject else 1 + min(found, default=len(lines))

    return sorted(assignment.problems, key=distance)


def _record(assignment: Assignment) -> Document:
    record = Document(assignment.files.get(MUTANTS, b""), MUTANTS)
    if not isinstance(record.value, dict | None):
        raise BadAssignment([record.mistake((), "expected a line `'MUTANT': reason` for each equivalent mutant.")])
    unexplained = [name for name, why in (record.value or {}).items() if not isinstance(why, str) or not why.strip()]
    if unexplained:
        raise BadAssignment([record.mistake((name,), "say why this mutant is still right.") for name in unexplained])
    return record
