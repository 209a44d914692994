"""What every Prolog check says about a goal that was stopped."""

from grader.checks._allowance import too_slow
from grader.checks.prolog._shared.sessions import ForbiddenCall
from grader.model.report import Finding

LIMITS = {
    "stack": "runs out of stack",
    "memory": "runs out of memory",
    "crash": "runs out of memory, or crashes Prolog",
    "cpu": "runs out of CPU time",
    "slow_cpu": "shows no sign of a loop, but had not finished when its CPU time ran out",
    "disk": "fills the disk",
    "output": "runs out of room for its output",
    "asleep": "waits, and does not go on",
}
LAST_LINES = {
    "more": "… and more",
    "budget": "… (no end within the budget)",
    "slow": "… (still running)",
    "slow_cpu": "… (still running)",
    "stack": "… (out of stack)",
    "halt": "(halts)",
    "forbidden": "(stopped at the forbidden call)",
}
STOP_KINDS = {"error": "error", "halt": "error", "forbidden": "forbidden", "slow": "too_slow", "slow_cpu": "too_slow"}
SLOW_STATUS = {"budget": "slow", "cpu": "slow_cpu"}
"""What the status of a stopped goal becomes once it is judged to be slow, and no loop."""


def stop_kind(status: str) -> str:
    return STOP_KINDS.get(status, "no_termination")


def stop_words(status: str, budget: int, after: str = "", solutions_work: int | None = None) -> str:
    """A sentence without its subject and its full stop. `after` is, for example, " after its first answer"."""
    match status:
        case "halt":
            return f"halts Prolog{after}"
        case "budget" if after:
            return f"does not end{after}, within {budget:,} inferences"
        case "budget":
            return f"does not end within {budget:,} inferences"
        case "slow":
            return too_slow(budget, "inferences", solutions_work)
    return f"{LIMITS.get(status, LIMITS['crash'])}{after}"


def last_line(status: str) -> str:
    """What ends a transcript of the toplevel."""
    return LAST_LINES.get(status, "… (stopped at a limit)")


def forbidden(subject: str, use: ForbiddenCall) -> Finding:
    return Finding(
        kind="forbidden",
        message=f"{subject} uses `{use.predicate}`, which this problem does not allow.",
        file=use.file,
        lines=(use.line,),
        hint="Write that part yourself.",
    )
