"""Grades a rule over the assignment's `own_facts` twice: on the instructor's facts, and on the student's own."""

from collections.abc import Sequence
from dataclasses import replace

from grader.checks.base import Bench, Verdict
from grader.checks.prolog._shared.declaration import declare
from grader.checks.prolog._shared.own_facts import OwnFacts, facts_file, read_facts
from grader.checks.prolog._shared.sessions import Program, Reference
from grader.checks.prolog.relation.compiling import compile_relation
from grader.checks.prolog.relation.grading import grade_relation
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.plan import RelationPlan
from grader.engines.prolog import GoalFailed, indicators, items
from grader.model.errors import AuthorError, BadAssignment
from grader.model.report import Finding, Note

SOLUTIONS_FACTS = "the instructor"
"""The name of the hidden database that a problem without `databases` gets."""
SOLUTION_FAILS = "The instructor's solution raises an error on them, or does not end. Do they go round in a circle?"


def compile_with_own_facts(keys: Keys, bench: Bench) -> RelationPlan:
    needed = _needed(keys, bench)
    if not needed:
        return compile_relation(keys, bench)
    text = None
    if keys.databases_in(bench.material) == [None]:
        text = _solutions_facts(bench, needed)
        bench.tool(Reference).supply(SOLUTIONS_FACTS, text)
    plan = compile_relation(_for_instructors_facts(keys, text), bench)
    return plan.model_copy(update={"own_facts": needed, "solutions_facts": text})


def grade_with_own_facts(keys: Keys, plan: RelationPlan, bench: Bench) -> Verdict:
    if plan.solutions_facts:
        for session in (bench.tool(Program), bench.tool(Reference)):
            session.supply(SOLUTIONS_FACTS, plan.solutions_facts)
    verdict = grade_relation(_for_instructors_facts(keys, plan.solutions_facts), plan, bench)
    if not plan.own_facts or not verdict.cases or (verdict.findings and not bench.explain):
        return verdict
    if own := plan_on_own_facts(keys, plan, bench):
        return _combined(grade_relation(*own), verdict)
    return _with_note(verdict, _trouble(plan, bench) or SOLUTION_FAILS)


def plan_on_own_facts(keys: Keys, plan: RelationPlan, bench: Bench) -> tuple[Keys, RelationPlan, Bench] | None:
    """What it takes to grade on the student's facts, if they can be used."""
    if _trouble(plan, bench):
        return None
    own_keys, own_bench = _for_students_facts(keys), bench.tool(OwnFacts)
    try:
        return own_keys, compile_relation(own_keys, own_bench), own_bench
    except (AuthorError, BadAssignment, GoalFailed):
        return None


def _trouble(plan: RelationPlan, bench: Bench) -> str | None:
    found = bench.tool(OwnFacts).found
    return next(filter(None, (found[predicate].trouble(predicate) for predicate in plan.own_facts)), None)


def _needed(keys: Keys, bench: Bench) -> tuple[str, ...]:
    """Those of `own_facts` that the solution's predicate rests on."""
    predicates = bench.material.own_facts
    if not predicates:
        return ()
    reference, database = bench.tool(Reference), keys.databases_in(bench.material)[0]
    declaration = declare(reference, bench.material, keys.signature, database, tokens=keys.tokens)
    if f"{declaration.name}/{declaration.arity}" in predicates:
        message = f"`{declaration.shown}` is under `own_facts`, so it has no right answers. Use `check: facts`."
        raise AuthorError(message, "signature")
    goal = f"grader_own_facts:report_needed({declaration.indicator},{items(indicators(predicates))})"
    [record] = reference.ask(goal, database).dicts()
    return tuple(predicates[place] for place in record["needed"])


def _solutions_facts(bench: Bench, needed: tuple[str, ...]) -> str:
    found = read_facts(bench.tool(Reference), bench.material.own_facts)
    for predicate in needed:
        if trouble := found[predicate].trouble(predicate):
            message = f"{trouble} Write facts of your own in the solution, or in a file under `databases`."
            raise AuthorError(message, ("own_facts",))
    return facts_file(found)


def _for_instructors_facts(keys: Keys, solutions_facts: str | None) -> Keys:
    return keys.model_copy(update={"databases": [SOLUTIONS_FACTS]}) if solutions_facts else keys


def _for_students_facts(keys: Keys) -> Keys:
    # Nobody has checked that the solution gives no answer twice on these facts.
    duplicates = "as_solution" if keys.duplicates == "none" else keys.duplicates
    return keys.model_copy(update={"databases": [], "cases": 0, "duplicates": duplicates})


def _with_note(verdict: Verdict, reason: str) -> Verdict:
    note = Note(
        kind="own_facts_unused", message=f"This was graded on the instructor's facts, and not on yours. {reason}"
    )
    return replace(verdict, notes=(*verdict.notes, note))


def _combined(own: Verdict, other: Verdict) -> Verdict:
    """The lower score counts. A fault is shown on the student's own facts if it occurs there."""
    kinds, noted = {finding.kind for finding in own.findings}, {note.kind for note in own.notes}

    def joined(first: Sequence[Finding], second: Sequence[Finding]) -> tuple[Finding, ...]:
        return (*first, *(finding for finding in second if finding.kind not in kinds))

    def sparing(right: frozenset[str]) -> tuple[Finding, ...]:
        return joined(
            *(each.findings_sparing(right) if each.findings_sparing else each.findings for each in (own, other))
        )

    return replace(
        min(other, own, key=lambda verdict: verdict.credit),
        failed=other.failed,  # only the instructor's facts are there when a slip is traced to another problem
        cases=own.cases + other.cases,
        findings=joined(own.findings, other.findings),
        findings_sparing=sparing,
        notes=(*own.notes, *(note for note in other.notes if note.kind not in noted)),
    )
