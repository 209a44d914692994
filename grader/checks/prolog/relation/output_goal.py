"""Judges what a program prints by the problem's `output` goal (runtimes/prolog/relation/output_goal.pl)."""

from collections.abc import Iterator, Sequence

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.plan import STREAM, Case, DatabaseCases
from grader.engines.prolog import Outcome, items, string


def refused_outputs(
    bench: Bench, db_cases: DatabaseCases, trials: Sequence[tuple[Case, Outcome]], *, trust_solution: bool = True
) -> list[int | None]:
    """For each trial, the place of the first answer whose text the goal refuses."""
    asked = [
        (number, place, term)
        for number, (case, outcome) in enumerate(trials)
        for place, term in _texts_to_judge(case, outcome, trust_solution)
    ]
    refused: dict[int, int] = {}
    if asked:
        goal = f"grader_output_goal:judge_output({db_cases.declaration.whole},{items(term for *_, term in asked)})"
        [verdicts] = bench.tool(Reference).ask(goal, db_cases.database).fields()
        for (number, place, _), verdict in zip(asked, verdicts, strict=True):
            if verdict == "wrong":
                refused.setdefault(number, place)
    return [refused.get(number) for number in range(len(trials))]


def _texts_to_judge(case: Case, outcome: Outcome, trust_solution: bool) -> Iterator[tuple[int, str]]:
    expected = Outcome.parse(case.expected)
    theirs = {answer: text for answer, (_, text) in _first_texts(expected).items()}
    example = next(iter(expected.printed), "")
    for answer, (place, text) in _first_texts(outcome).items():
        if not (trust_solution and theirs.get(answer) == text):
            texts = ",".join(map(string, (answer, text, theirs.get(answer, example))))
            yield place, f"printed({case.query.arguments},{texts},{str(answer in theirs).lower()})"


def _first_texts(outcome: Outcome) -> dict[str, tuple[int, str]]:
    """Each answer's first place, with what was printed on the way to it. A repeat need not print again."""
    found: dict[str, tuple[int, str]] = {}
    for place, (answer, text) in enumerate(zip(outcome.answers[:STREAM], outcome.printed, strict=False)):
        found.setdefault(answer, (place, text))
    return found
