"""A few of a relation's queries with the solution's answers, for the statement and the starter's tests."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from grader.checks.base import Bench
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog.relation.answer_comparison import tidy
from grader.checks.prolog.relation.notation import show
from grader.checks.prolog.relation.plan import Case, DatabaseCases, RelationPlan
from grader.engines.prolog import Outcome

MODES_SHOWN = 2
MOST_ANSWERS = 4


@dataclass(frozen=True)
class Example:
    query: str
    variables: list[str]
    answers: list[list[str]]
    """For each answer, the value of each variable."""
    is_approximate: bool
    printed: tuple[str, ...]
    """What comes before each answer, where that is graded."""

    def transcript(self) -> str:
        lines = (", ".join(map(" = ".join, zip(self.variables, each, strict=True))) or "true" for each in self.answers)
        lines = (before + line for before, line in zip_longest(self.printed, lines, fillvalue=""))
        return f"?- {self.query}.\n" + (" ;\n".join(dict.fromkeys(lines)) or "false") + "."

    def test(self, name: str) -> str:
        """For plunit. Like the grader, it minds neither the order of answers nor their repeats."""
        if not self.answers:
            option = "fail"
        elif not self.variables:
            option = "nondet"
        elif self.is_approximate:
            option = f"[nondet, true(abs({self.variables[0]} - {self.answers[0][0]}) < 1.0e-6)]"
        else:
            values = ", ".join(dict.fromkeys(map(_tuple, self.answers)))
            option = f"set({_tuple(self.variables)} == [{values}])"
        return f"test({name}, {option}) :- {self.query}."


def examples(plan: RelationPlan, bench: Bench) -> Iterator[Example]:
    """Examples that have answers, in the first modes with an unbound argument, and then one that fails."""
    db_cases = plan.per_database[0]
    answered: dict[str, list[Case]] = {}
    failing = []
    for case in db_cases.cases:
        outcome = Outcome.parse(case.expected)
        if outcome.status != "end" or case.infinite or len(outcome.answers) > MOST_ANSWERS:
            continue
        if not outcome.answers:
            failing += [case] if "-" not in case.query.mode else []
        elif all(answer.startswith("[") for answer in outcome.answers):  # no variables or constraints
            answered.setdefault(case.query.mode, []).append(case)
    modes = sorted(answered, key=lambda mode: ("-" not in mode, mode))[:MODES_SHOWN]
    for cases in filter(None, [*(answered[mode] for mode in modes), failing]):
        # The smallest show too little, and the largest are hard to read.
        example = _example(cases[min(len(cases) // 4, 30)], db_cases, bench)
        if not example.is_approximate or len(example.variables) <= 1:
            yield example


def _example(case: Case, db_cases: DatabaseCases, bench: Bench) -> Example:
    declaration, outcome = db_cases.declaration, Outcome.parse(case.expected)
    shown = show(bench.tool(Reference), declaration, db_cases.database, case.query.arguments, instances=outcome.answers)
    unbound = [index for index, mark in enumerate(case.query.mode) if mark == "-"]
    arguments = [[instance.arguments[index] for index in unbound] for instance in shown.instances]
    return Example(
        query=shown.query,
        variables=[declaration.names[index] for index in unbound],
        answers=[[argument.text for argument in answer] for answer in arguments],
        is_approximate=any(isinstance(argument.term, float) for answer in arguments for argument in answer),
        printed=tuple(tidy(text) + "\n" if text.strip() else "" for text in outcome.printed),
    )


def _tuple(parts: list[str]) -> str:
    return parts[0] if len(parts) == 1 else f"[{', '.join(parts)}]"
