"""Builds a relation's plan: generates the queries, and records the solution's answers."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import cast

from grader.checks.base import Bench
from grader.checks.prolog._shared.declaration import Declaration, Reading, declare
from grader.checks.prolog._shared.sessions import Reference, doubts
from grader.checks.prolog._shared.tolerance import MAY_HOLD_FLOAT, closeness
from grader.checks.prolog.relation.answer_comparison import Judge
from grader.checks.prolog.relation.drawn_queries import drawn_cases
from grader.checks.prolog.relation.keys import Keys
from grader.checks.prolog.relation.notation import places_to_show, show, transcript
from grader.checks.prolog.relation.output_goal import refused_outputs
from grader.checks.prolog.relation.plan import (
    STREAM,
    Case,
    DatabaseCases,
    Mode,
    Origin,
    RelationPlan,
    queries_in,
)
from grader.checks.prolog.relation.reference_answers import ReferenceSolver
from grader.checks.prolog.relation.stub_warning import weakness
from grader.checks.prolog.relation.style_advice import deterministic, watched
from grader.engines.prolog import Outcome, items
from grader.model.errors import AuthorError
from grader.model.wording import as_code, shortened

WIDEST_EXAMPLE = 70


def compile_relation(keys: Keys, bench: Bench) -> RelationPlan:
    reference = bench.tool(Reference)
    declarations = {database: declaration_for(keys, bench, database) for database in keys.databases_in(bench.material)}
    warnings = [doubt for declaration in declarations.values() for doubt in declaration.doubts]
    solvers = {database: ReferenceSolver(keys, reference, own, database) for database, own in declarations.items()}

    origins: dict[str, Origin] = {}
    for database, declaration in declarations.items():
        partial = str(keys.partial).lower()
        reply = reference.ask(f"grader_generate:generate({declaration.whole},{keys.size},{partial})", database)
        warnings += doubts(reply)
        for arguments, origin in reply.fields():
            origins.setdefault(arguments, cast(Origin, origin))

    per_database = []
    for database, declaration in declarations.items():
        written: dict[str, Origin] = dict.fromkeys(declaration.queries, "written")
        generated = items(arguments for arguments in origins if arguments not in written)
        reply = reference.ask(f"grader_generate:admit({declaration.whole},{generated},{items(written)})", database)
        warnings += doubts(reply)
        cases = solvers[database].cases(sorted(queries_in(reply, origins | written)))
        ending = (len(Outcome.parse(case.expected).answers) for case in cases if case.expected.endswith(".end"))
        most = max(STREAM, max(ending, default=0) + 1)
        needs_facts = solvers[database].needs_facts or bool(keys.valid)
        db_cases = DatabaseCases(
            database=database, declaration=declaration, cases=cases, most=most, needs_facts=needs_facts
        )
        check_valid(keys, bench, db_cases)
        _check_output_goal(keys, bench, db_cases)
        drawn = drawn_cases(keys, bench, db_cases, solvers[database])
        if close := _closeness(keys, reference, solvers[database], [*cases, *drawn], database):
            declaration = declaration_for(keys, bench, database, close)
            db_cases = db_cases.model_copy(update={"declaration": declaration, "closeness": close})
        db_cases = db_cases.model_copy(update={"drawn": drawn, "watched": watched(keys, db_cases)})
        per_database.append(db_cases.model_copy(update={"deterministic": deterministic(reference, db_cases)}))

    if not any(db_cases.cases for db_cases in per_database):
        cause = "The precondition holds of no query" if keys.precondition else "The types have no values this small"
        key = "precondition" if keys.precondition else "signature"
        raise AuthorError(" ".join([f"{cause}, so nothing would be asked.", *dict.fromkeys(warnings)]), key)
    if weak := weakness(per_database):
        warnings.append(weak)
    return RelationPlan(
        per_database=per_database, modes=_modes(keys, reference, per_database), warnings=tuple(dict.fromkeys(warnings))
    )


def _closeness(
    keys: Keys, reference: Reference, solver: ReferenceSolver, cases: list[Case], database: str | None
) -> str | None:
    with_floats = [case for case in cases if MAY_HOLD_FLOAT.search(case.expected)]

    def answers(solved: list[Case]) -> Iterator[str]:
        return (answer for case in solved for answer in Outcome.parse(case.expected).answers)

    def solve_again() -> Iterator[str]:
        return answers(solver.cases([case.query._replace(origin="drawn") for case in with_floats]))

    return closeness(reference, database, keys.tolerance, answers(with_floats), solve_again)


def declaration_for(keys: Keys, bench: Bench, database: str | None, close: str | None = None) -> Declaration:
    declaration = declare(
        bench.tool(Reference),
        bench.material,
        keys.signature,
        database,
        tokens=keys.tokens,
        precondition=keys.precondition,
        valid=keys.valid,
        optional=keys.optional,
        output=keys.output_goal,
        reading=Reading(keys.input, keys.input_as, keys.files),
        compare=keys.compare,
        forbid=keys.forbid,
        queries=keys.queries,
        closeness=close,
        size=keys.size,
    )
    for name in keys.draw:
        if name not in (*declaration.names, "output"):
            known = ", ".join(as_code(declaration.names))
            raise AuthorError(f"`{name}` cannot be drawn. Name `output`, or one of the arguments: {known}.", "draw")
    return declaration


def check_valid(keys: Keys, bench: Bench, db_cases: DatabaseCases) -> None:
    if not keys.valid:
        return
    trials = [(case, Outcome.parse(case.expected)) for case in db_cases.cases]
    for (case, _), judgement in zip(trials, Judge(keys, bench, db_cases).judgements(trials), strict=True):
        if witness := judgement.faults.get("wrong_answer"):
            reference, arguments = bench.tool(Reference), case.query.arguments
            shown = show(reference, db_cases.declaration, db_cases.database, arguments, instances=[witness.values])
            answer = shown.instances[0].answer
            raise AuthorError(f"`valid` refuses the solution's own answer `{answer}` to `{shown.one_line}`.", "valid")


def _check_output_goal(keys: Keys, bench: Bench, db_cases: DatabaseCases) -> None:
    if not keys.output_goal:
        return
    trials = [(case, Outcome.parse(case.expected)) for case in db_cases.cases]
    places = refused_outputs(bench, db_cases, trials, trust_solution=False)
    for (case, outcome), place in zip(trials, places, strict=True):
        if place is not None:
            query = show(bench.tool(Reference), db_cases.declaration, db_cases.database, case.query.arguments).one_line
            text = json.dumps(shortened(outcome.printed[place], 200), ensure_ascii=False)
            raise AuthorError(f"`output` refuses the solution's own text `{text}` for `{query}`.", "output")


def _modes(keys: Keys, reference: Reference, per_database: list[DatabaseCases]) -> dict[str, Mode]:
    counts = Counter(case.query.mode for db_cases in per_database for case in (*db_cases.cases, *db_cases.drawn))
    modes: dict[str, Mode] = {}
    for db_cases in per_database:
        for key in sorted({case.query.mode for case in db_cases.cases} - set(modes)):
            cases = [case for case in db_cases.cases if case.query.mode == key]
            modes[key] = _mode(keys, reference, db_cases, cases, counts[key])
    return modes


def _mode(keys: Keys, reference: Reference, db_cases: DatabaseCases, cases: list[Case], count: int) -> Mode:
    declaration = db_cases.declaration
    answered = [case for case in cases if Outcome.parse(case.expected).answers] or cases
    case = answered[len(answered) // 5]
    outcome = Outcome.parse(case.expected)
    places = places_to_show(outcome)[:3]
    answers = [outcome.answers[place] for place in places]
    shown = show(reference, declaration, db_cases.database, case.query.arguments, answers)
    marked = [f"{mark}{name}" for mark, name in zip(case.query.mode, declaration.names, strict=True)]
    if "//" in declaration.shown:
        name = f"phrase({_call(declaration.name, marked[:-1])}, {marked[-1]})"
    else:
        name = " with ".join([_call(declaration.name, marked[: declaration.arity]), *marked[declaration.arity :]])
    only_first = keys.answers == "first" or bool(keys.valid)
    said = transcript(outcome, places, shown.answers, only_first=only_first).replace("\n", " ")
    return Mode(name=name, cases=count, example=shown.one_line, answers=shortened(said, WIDEST_EXAMPLE))


def _call(name: str, arguments: list[str]) -> str:
    return f"{name}({', '.join(arguments)})" if arguments else name
