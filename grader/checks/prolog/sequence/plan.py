"""The calls that a sequence is made of, and what the solution answers to them."""

from typing import NamedTuple

from grader.checks.base import ProblemPlan
from grader.checks.prolog._shared.declaration import Declaration
from grader.engines.prolog import atom, items
from grader.model.report import Value
from grader.model.wording import first_lines


class Step(NamedTuple):
    """A smaller step is a simpler one."""

    call: int
    arguments: tuple[int, ...]
    """For each argument an index into its values, or `UNBOUND`."""


UNBOUND = -1
Steps = tuple[Step, ...]


class ArgumentValue(Value):
    term: str
    shown: str


class Call(Value):
    """An operation or a question."""

    declaration: Declaration
    is_question: bool
    functor: str
    values: tuple[tuple[ArgumentValue, ...], ...]
    orders: tuple[str, ...]
    """For each argument `exact`, `set` or `bag`."""

    def written(self, arguments: tuple[int, ...]) -> list[str]:
        return [f"A{n}" if place == UNBOUND else self.values[n][place].term for n, place in enumerate(arguments)]

    def term(self, arguments: tuple[int, ...]) -> str:
        """The step as runtimes/prolog/sequence/steps.pl takes it."""
        names = items(
            f"{atom(name)}={order}-A{n}"
            for n, (name, order) in enumerate(zip(self.declaration.names, self.orders, strict=True))
            if arguments[n] == UNBOUND
        )
        return f"{'question' if self.is_question else 'operation'}({names},{self.goal(arguments)})"

    def goal(self, arguments: tuple[int, ...]) -> str:
        return f"{self.functor}({','.join(self.written(arguments))})" if arguments else f"({self.functor})"

    def shown(self, arguments: tuple[int, ...], *, named: bool = True) -> str:
        names = self.declaration.names if named else "_" * len(arguments)
        written = [names[n] if place == UNBOUND else self.values[n][place].shown for n, place in enumerate(arguments)]
        return f"{self.functor}({', '.join(written)})" if written else self.functor


class Answer(Value):
    values: tuple[str, ...]
    shown: str


class Script(Value):
    steps: Steps
    expected: tuple[tuple[Answer, ...], ...]


class DatabaseCases(Value):
    database: str | None
    calls: tuple[Call, ...]
    scripts: tuple[Script, ...]
    budget: int
    drawn: tuple[Steps, ...] = ()
    """Further sequences, which are only screened."""
    records: tuple[str | None, ...] = ()
    """What screening the solution gives: for `scripts`, and then for `drawn`. Empty if it cannot be screened."""


class SequencePlan(ProblemPlan):
    per_database: tuple[DatabaseCases, ...]

    def case_count(self) -> int:
        return max(len(each.scripts) + len(each.drawn) for each in self.per_database)

    def outline(self) -> list[str]:
        calls, scripts = self.per_database[0].calls, self.per_database[0].scripts
        every = [*(script.steps for script in scripts), *self.per_database[0].drawn]
        example = scripts[len(scripts) // 3].steps
        shown = [calls[step.call].shown(step.arguments) for step in example]
        return [
            f"{len(every):,} sequences of up to {max(map(len, every))} calls, such as",
            ", ".join(first_lines(shown, 8)),
        ]
