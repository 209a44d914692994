"""Finds the problems of a Python assignment that a stub nearly passes, by grading a few stubs."""

import ast
from collections.abc import Iterator

from grader.grading import Plan, grade
from grader.model.errors import Mistake
from grader.model.runner import Runner
from grader.model.text import source_bytes, source_text
from grader.spec import Assignment

RESULTS = (None, 0, True)
NEARLY = 0.75
"""Of a problem's points."""
REMEDIES = {
    "pytest": "Add tests that expect other results.",
    "heuristic": "Ask for a `strength`, or for `tiers`.",
}
"""The checks that keep no table of expected answers. The others find such stubs in their own plans."""


def stub_warnings(assignment: Assignment, plan: Plan, runner: Runner) -> Iterator[Mistake]:
    unflagged = [id_ for id_, problem in assignment.problems.items() if problem.check in REMEDIES]
    solution = assignment.material.solution
    for result in RESULTS:
        if not unflagged:
            return
        stubs = {file: _stub(file, solution[file], result) for file in assignment.submit if file.endswith(".py")}
        for problem in grade(plan, {**solution, **stubs}, runner, "stub", unflagged).problems:
            if (share := problem.score / problem.max_score) >= NEARLY:
                unflagged.remove(problem.id)
                remedy = REMEDIES[assignment.problems[problem.id].check]
                said = f"A stub whose functions all return `{result}` earns {share:.0%} of the points. {remedy}"
                yield assignment.document.mistake(("problems", problem.id), f"{problem.id}: {said}")


def _stub(file: str, source: bytes, result: object) -> bytes:
    try:
        tree = ast.parse(source_text(file, source))
    except SyntaxError:  # the sandbox's Python may be newer than ours
        return b""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("__"):
            node.body = ast.parse(f"return {result}").body
    return source_bytes(file, ast.unparse(tree))
