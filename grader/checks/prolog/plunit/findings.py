"""Writes the finding for a failed test."""

from grader.checks.prolog._shared.goals import stop_or_error_finding
from grader.checks.prolog.plunit.plan import Case
from grader.checks.prolog.plunit.running import PlunitRecord
from grader.model.report import Finding
from grader.model.wording import shortened

LONGEST_EXPECTATION = 600


def failed(case: Case, label: str, result: PlunitRecord) -> Finding:
    subject = f"The setup of the test `{label}`" if result.outcome == "unprepared" else f"The test `{label}`"
    if case.mode == "throws" and result.outcome == "raises":
        message = f"{subject} raises another exception."
        plain = Finding(
            kind="failed_test", message=message, actual=result.error, file=result.file or None, lines=result.lines
        )
    else:
        plain = stop_or_error_finding(result, subject, case.budget) or Finding(
            kind="failed_test", message=f"{subject} {_behaviour(case, result)}.", actual=result.shown[:300] or None
        )
    expected = shortened(case.expected, LONGEST_EXPECTATION)
    return plain.model_copy(update={"query": case.query, "expected": expected})


def _behaviour(case: Case, result: PlunitRecord) -> str:
    match result.outcome, case.mode:
        case "not_run", _:
            return "was not run, since earlier tests used up the time"
        case "skipped", _:
            return "has a condition that does not hold"
        case "unprepared", _:
            return "fails"
        case "assertion", _:
            return "has an assertion that does not hold"
        case _, "throws":
            return f"should raise an exception, but its goal {'fails' if result.outcome == 'fails' else 'succeeds'}"
        case "fails", _:
            return "has a goal that fails, but should succeed"
        case _, "fail":
            return "has a goal that succeeds, but should fail"
        case "answers", _:
            return "gets other answers than it expects"
        case _:
            return "gets another answer than it expects"
