"""Names the key of assignment.yaml that would accept a program, for when most of a class has its fault."""

from collections.abc import Sequence

from grader.checks.prolog.relation.keys import REQUIRED, Keys
from grader.model.report import Finding

LEAVE_OUT = "A `precondition` would leave this query out."


def accepting_key(keys: Keys, findings: Sequence[Finding]) -> str | None:
    first = findings[0]
    same_case = {each.kind for each in findings if (each.query, each.inputs) == (first.query, first.inputs)}
    match first.kind:
        case "wrong_answer" if keys.valid:
            return f"A wider `valid`, or `optional`, would accept this answer. {LEAVE_OUT}"
        case "wrong_answer" | "missing_answer" if same_case >= {"wrong_answer", "missing_answer"}:
            return (
                "If their answer is yours in another form, `compare` would accept it, or `tolerance` for a float. If "
                f"several answers are right, `valid` with `answers: some` would. {LEAVE_OUT}"
            )
        case "wrong_answer":
            return f"`optional` would let them give this answer. {LEAVE_OUT}"
        case "missing_answer" if first.actual not in (None, "false."):
            return "`optional` would let them omit this answer, and `answers: some` would accept any one answer."
        case "missing_answer":
            return f"`optional` would let them omit this answer. {LEAVE_OUT}"
        case "wrong_output" if keys.output_goal:
            return "A wider goal under `output` would accept this text."
        case "wrong_output":
            return "`output` with a goal in place of `same` would accept other texts."
        case "wrong_order":
            return "`answers: all` would accept any order."
        case "duplicate_answer":
            return "`duplicates: allowed` would accept the repeats."
        case "no_termination" if keys.budget:
            return f"A larger `budget`, or none, would accept slower programs. {LEAVE_OUT}"
        case "no_termination" | "error" if "\n" in (first.actual or "") and keys.answers != "first":
            return f"`answers: first` would ignore what follows the first answer. {LEAVE_OUT}"
        case "too_slow":
            return f"A smaller `size` would ask cheaper queries. {LEAVE_OUT}"
        case "no_termination" | "error" if first.query:
            return LEAVE_OUT
        case "forbidden":
            return "Taking that predicate out of `forbid` would accept them."
        case "not_defined":
            return "Does `signature` have the statement's name and arguments?"
    return f"Taking `{first.kind}` out of `require` would accept them." if first.kind in REQUIRED else None
