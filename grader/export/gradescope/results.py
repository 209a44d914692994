"""A report as Gradescope's results.json."""

from typing import Any

from grader.model.files import Files
from grader.model.report import Report
from grader.model.wording import counted
from grader.render import text

# Without these, Gradescope reads the top-level output as HTML, and students' text is part of it.
AS_TEXT = {"output_format": "text", "test_output_format": "text", "test_name_format": "text"}


def results(report: Report, files: Files) -> dict[str, Any]:
    tests = [
        {
            "name": f"{problem.id} (bonus)" if problem.bonus else problem.id,
            "score": problem.score,
            "max_score": 0 if problem.bonus else problem.max_score,
            "status": "failed" if problem.findings else "passed",
            "visibility": "after_published" if problem.hidden else "visible",
            "output": text.plain_problem(problem, files) or f"Right on {counted(problem.cases, 'case')}.",
        }
        for problem in report.problems
    ]
    return {"score": report.score, "output": text.plain_notes(report.notes, files), "tests": tests, **AS_TEXT}


def refusal(cause: str) -> dict[str, Any]:
    return {"score": 0, "output": f"Not graded. {text.harmless(cause)}", "tests": [], **AS_TEXT}
