"""`check: facts`: what the task asks of the facts that a student makes up."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from grader.checks.base import Bench, Problem, ProblemPlan, Verdict
from grader.checks.prolog._shared.not_defined import definitions, not_loaded
from grader.checks.prolog._shared.own_facts import MOST_FACTS, OwnFacts
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.engines.prolog import items, string
from grader.model.errors import AuthorError
from grader.model.material import Material
from grader.model.report import Finding, Part
from grader.model.wording import counted, suggestion


class Facts(Problem[ProblemPlan]):
    """The student's own facts are enough, and meet the statement's conditions. Each demand has an equal share."""

    plan_type = ProblemPlan
    kinds = ("wrong_facts", "no_termination", "error")

    at_least: dict[str, Annotated[int, Field(ge=1, le=MOST_FACTS)]] = Field(
        default={}, description="A predicate of `own_facts`, as `parent/2` → how many different facts it needs."
    )
    conditions: dict[str, Annotated[str, Field(min_length=1)]] = Field(
        default={},
        description="A sentence for students → a goal that must succeed on their facts. It may call your solution's "
        "rules and `support.pl`.",
    )

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if not (self.at_least or self.conditions):
            raise ValueError("Say what the facts must meet, with `at_least` or `conditions`.")
        return self

    def headline(self) -> str:
        return ", ".join(self.at_least) or "Your own facts"

    def rules(self, material: Material) -> list[str]:
        return [
            *(f"You need at least {_number(least)} for `{name}`." for name, least in self.at_least.items()),
            *self.conditions,
            f"No fact may have a variable, and no predicate more than {MOST_FACTS:,} facts.",
        ]

    def compile(self, bench: Bench) -> ProblemPlan:
        known = bench.material.own_facts
        if not known:
            raise AuthorError("Name the predicates that students fill in, as `own_facts: [parent/2]`.", "check")
        for name in self.at_least:
            if name not in known:
                raise AuthorError(f"`{name}` is not under `own_facts`{suggestion(name, known)}", "at_least")
        bench.tool(Reference).require_loaded()
        for finding in self.grade(ProblemPlan(), bench).findings:
            raise AuthorError(f"The solution's own facts do not pass. {finding.message}", "check")
        return ProblemPlan()

    def grade(self, plan: ProblemPlan, bench: Bench) -> Verdict:
        program = bench.tool(Program)
        if program.load().stopped:
            return Verdict(0, 0, (not_loaded(program, None),))
        own = bench.tool(OwnFacts)
        for name, found in own.found.items():
            if found.status != "undefined" and (trouble := found.trouble(name)):
                return Verdict(0, 0, (_finding(trouble, name, bench),))
        faults = dict(self._faults(own))
        parts = tuple(Part(name=name, credit=0 if fault else 1, cases=1) for name, fault in faults.items())
        # A condition such as "nobody is their own parent" holds of an empty file too.
        if any(found.facts for found in own.found.values()):
            findings = tuple(filter(None, faults.values()))
            return Verdict(1 - len(findings) / len(parts), len(parts), findings, parts=parts)
        first = next(iter(own.found))
        return Verdict(0, 0, (_finding(f"You have no facts for `{first}`.", first, bench),))

    def _faults(self, own: OwnFacts) -> Iterator[tuple[str, Finding | None]]:
        """Each demand's name, with its finding if it is not met."""
        for name, least in self.at_least.items():
            count = len(set(own.found[name].facts))
            message = f"You have {_number(count)} for `{name}`, and need at least {least:,}."
            yield f"{least:,} of {name}", _finding(message, name, own) if count < least else None
        if not self.conditions:
            return
        reply = own.tool(Reference).ask(f"grader_own_facts:check_goals({items(map(string, self.conditions.values()))})")
        held = (record["holds"] for record in reply.dicts() if "holds" in record)
        for sentence, holds in zip(self.conditions, held, strict=True):
            yield sentence, None if holds else _finding(f"Your facts do not meet this: {sentence}", None, own)


def _number(count: int) -> str:
    return counted(count, "different fact") if count > 1 else counted(count, "fact")


def _finding(message: str, predicate: str | None, bench: Bench) -> Finding:
    for each in definitions(bench.tool(Program), None):
        if f"{each.name}/{each.arity}" == predicate:
            return Finding(kind="wrong_facts", message=message, file=each.file, lines=(each.line,))
    return Finding(kind="wrong_facts", message=message, file=bench.material.submit[0])


PROBLEM = Facts
