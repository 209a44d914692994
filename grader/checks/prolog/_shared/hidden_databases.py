"""What a finding may say of a fault that only a hidden database shows.

A program that has read hidden facts can copy them into anything that it sends back: answers, errors, output, even
line numbers. So such a finding is written anew, from the kind of fault and from texts of our own.
"""

from grader.model.material import is_hidden
from grader.model.report import Finding

BEHAVIOURS = {
    "wrong_answer": "gives a wrong answer",
    "missing_answer": "misses an answer",
    "wrong_output": "prints something else",
    "wrong_order": "gives its answers in another order",
    "duplicate_answer": "repeats an answer",
    "no_termination": "does not end within its limits",
    "too_slow": "is too slow",
    "inefficient": "grows faster in cost than the solution",
    "error": "raises an error",
    "not_defined": "is not defined",
    "forbidden": "uses a predicate that this problem does not allow",
    "failed_test": "fails",
}
HINT = (
    "These facts are hidden, so what your program says about them is not shown. Try it on facts of your own that "
    "differ from the given ones: more of them, fewer, or in another order."
)


def withheld(finding: Finding, database: str | None, subject: str, answer: str | None = None) -> Finding:
    """The finding itself, unless the database is hidden.

    Only its kind, query, inputs and mode are kept. `subject` starts the new message, and `answer`, the one at fault,
    ends it. None of these may hold free text of the program's.
    """
    if not is_hidden(database):
        return finding
    behaviour = BEHAVIOURS.get(finding.kind, f"breaks the rule `{finding.kind}`")
    ending = f": `{answer}`" if answer else ""
    return Finding(
        kind=finding.kind,
        message=f"With hidden facts, {subject} {behaviour}{ending}.",
        query=finding.query,
        inputs=finding.inputs,
        mode=finding.mode,
        database=database,
        hint=HINT,
    )
