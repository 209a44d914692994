"""Keeps explanations from blaming a predicate that has full marks in the same report."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from grader.checks.base import Verdict


def sparing_full_marks(verdicts: Mapping[str, Verdict], others: Iterable[Verdict]) -> dict[str, Verdict]:
    """`others` are further verdicts, which every reader of these can see."""
    every = [*verdicts.values(), *others]
    wrong = {subject for verdict in every if verdict.findings for subject in verdict.subjects}
    right = frozenset(subject for verdict in every for subject in verdict.subjects) - wrong
    return {
        id_: replace(verdict, findings=verdict.findings_sparing(right))
        if right and verdict.findings_sparing
        else verdict
        for id_, verdict in verdicts.items()
    }
