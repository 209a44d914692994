"""Reads the facts that `own_facts` names from a program, and gives them to the solution."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from grader.checks.base import Bench, Tool
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.engines.prolog import Session, atom, indicators, items

MOST_FACTS = 2000
"""For each predicate."""
SECONDS = 5
STUDENTS_FACTS = "the student"


class Facts(BaseModel):
    """One predicate's, from runtimes/prolog/loading/own_facts.pl."""

    status: Literal["listed", "undefined", "variable", "unlisted"] = "unlisted"
    facts: Annotated[list[str], Field(max_length=MOST_FACTS)] = []
    example: Annotated[str, Field(max_length=200)] = ""

    def trouble(self, predicate: str) -> str | None:
        """Why they cannot be used, as a sentence."""
        return {
            "undefined": f"You have no facts for `{predicate}`.",
            "variable": f"`{self.example}` has a variable, so it holds of anything. A name starts with a small letter.",
            "unlisted": f"Asking for all of `{predicate}` raises an error, or does not end within {MOST_FACTS:,} "
            "answers.",
        }.get(self.status)


def read_facts(session: Session, predicates: Sequence[str]) -> dict[str, Facts]:
    goal = f"grader_own_facts:report_facts({items(indicators(predicates))},{MOST_FACTS})"
    records = session.call(goal, cpu_seconds=SECONDS).dicts()
    found = {}
    for predicate in predicates:
        try:
            found[predicate] = Facts.model_validate(next(records, {}))
        except ValidationError:
            found[predicate] = Facts()
    return found


def facts_file(found: dict[str, Facts]) -> str:
    """A file that defines these facts. They stay quoted in it, so nothing of a student's runs when it loads."""
    return "".join(
        f":- grader_own_facts:install({indicator},{items(map(atom, each.facts))}).\n"
        for indicator, each in zip(indicators(found), found.values(), strict=True)
    )


class OwnFacts(Bench):
    """A bench whose solution has the program's facts in place of its own. Get it with `bench.tool(OwnFacts)`."""

    def __init__(self, bench: Bench) -> None:
        material = bench.material
        self.found = read_facts(bench.tool(Program), material.own_facts)
        files = {**material.files, STUDENTS_FACTS: facts_file(self.found).encode()}
        with_facts = replace(material, files=files, given=(*material.given, STUDENTS_FACTS))
        super().__init__(with_facts, bench.program, bench.runner, explain=bench.explain)
        self._outer = bench

    def tool(self, make: Callable[[Bench], Tool]) -> Tool:
        """All but the reference engine are shared with the other problems."""
        return super().tool(make) if make is Reference else self._outer.tool(make)
