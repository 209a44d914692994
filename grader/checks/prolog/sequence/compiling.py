"""Builds a sequence problem's plan: generates the sequences, and records the solution's answers."""

from collections.abc import Iterable, Iterator, Sequence

from grader.checks.base import Bench
from grader.checks.prolog._shared.budgets import AUTHORS_BUDGET
from grader.checks.prolog._shared.declaration import declare
from grader.checks.prolog._shared.problem import require_answer
from grader.checks.prolog._shared.sessions import Reference
from grader.checks.prolog._shared.tolerance import closeness
from grader.checks.prolog.sequence import screening
from grader.checks.prolog.sequence.examples import steps_of
from grader.checks.prolog.sequence.generation import drawn, sequences
from grader.checks.prolog.sequence.keys import SequenceKeys
from grader.checks.prolog.sequence.plan import Call, DatabaseCases, Script, SequencePlan, Step, Steps
from grader.checks.prolog.sequence.running import run
from grader.engines.prolog import items
from grader.model.errors import AuthorError


def compile_sequences(keys: SequenceKeys, bench: Bench) -> SequencePlan:
    per_database = tuple(_db_cases(keys, bench, database) for database in keys.databases_in(bench.material))
    doubts = [doubt for call in per_database[0].calls for doubt in call.declaration.doubts]
    return SequencePlan(per_database=per_database, warnings=tuple(dict.fromkeys([*doubts, *_warnings(per_database)])))


def _db_cases(keys: SequenceKeys, bench: Bench, database: str | None) -> DatabaseCases:
    lines = [
        *(("operations", line) for line in keys.operations),
        *(("questions", line) for line in keys.questions),
        *(("start", line) for line in filter(None, [keys.start])),
    ]
    calls = tuple(_call(keys, bench, key, line, database) for key, line in lines)
    if keys.start and calls[-1].values:
        raise AuthorError("It must be an operation without arguments, such as `reset`.", "start")
    compared = {
        name for call in calls for name, way in zip(call.declaration.names, call.orders, strict=True) if way != "exact"
    }
    for name in keys.compare.keys() - compared:
        raise AuthorError(f"No operation or question has a `--` argument called `{name}`.", "compare")

    scripts, most = [], 0
    opening = (Step(len(calls) - 1, ()),) if keys.start else ()
    own = [steps_of(example, calls, opening) for example in keys.examples]
    for steps in [*sequences(calls, keys.length, opening), *own]:
        results = run(bench.tool(Reference), calls, steps, database, AUTHORS_BUDGET)
        so_far = ", ".join(calls[step.call].shown(step.arguments) for step in steps[: len(results)])
        require_answer(results[-1], so_far if len(so_far) < 200 else f"…{so_far[-190:]}", "operations")
        scripts.append(Script(steps=steps, expected=tuple(result.answers for result in results)))
        most = max(most, *(result.inferences for result in results))
    db_cases = DatabaseCases(
        database=database,
        calls=calls,
        scripts=tuple(scripts),
        budget=keys.budget_for(most),
        drawn=tuple(drawn(calls, keys.length, opening, keys.cases, bench.seed)),
    )
    close = _closeness(keys, db_cases, bench)
    compared_calls = tuple(
        _compared(keys, call, line, close, bench, database) for call, (_, line) in zip(calls, lines, strict=True)
    )
    records = screening.solutions_records(db_cases, keys.duplicates, bench)
    return db_cases.model_copy(update={"calls": compared_calls, "records": records})


def _closeness(keys: SequenceKeys, db_cases: DatabaseCases, bench: Bench) -> str | None:
    def texts(scripts: Iterable[Script | None]) -> Iterator[str]:
        steps = (answers for script in scripts if script for answers in script.expected)
        return (items(answer.values) for answers in steps for answer in answers)

    def solve_again() -> Iterator[str]:
        return texts(solved_script(script.steps, db_cases, bench) for script in db_cases.scripts)

    return closeness(bench.tool(Reference), db_cases.database, keys.tolerance, texts(db_cases.scripts), solve_again)


def _compared(keys: SequenceKeys, call: Call, line: str, close: str | None, bench: Bench, database: str | None) -> Call:
    """The call, declared with the ways in which its answers are compared."""
    compare = {name: way for name, way in zip(call.declaration.names, call.orders, strict=True) if way != "exact"}
    if not (compare or close):
        return call
    reference = bench.tool(Reference)
    declared = declare(reference, bench.material, line, database, forbid=keys.forbid, compare=compare, closeness=close)
    return call.model_copy(update={"declaration": declared})


def _call(keys: SequenceKeys, bench: Bench, key: str, line: str, database: str | None) -> Call:
    reference = bench.tool(Reference)
    try:
        declared = declare(reference, bench.material, line, database, forbid=keys.forbid)
    except AuthorError as error:
        raise AuthorError(str(error), key if error.key == "signature" else error.key) from None
    if not reference.inspect(declared.indicator, database).defined:
        raise AuthorError(f"The solution does not define `{declared.shown}`.", key)
    [said] = reference.ask(f"grader_steps:argument_values({declared.whole})", database).dicts()
    arguments = list(zip(declared.names, declared.modes, said["values"], strict=True))
    for name, mode, values in arguments:
        if mode != "out" and not values:
            raise AuthorError(f"The type of `{name}` in `{declared.shown}` has no value without variables.", key)
    orders = tuple(keys.compare.get(name, "exact") if mode == "out" else "exact" for name, mode, _ in arguments)
    return Call(declaration=declared, is_question=key == "questions", orders=orders, **said)


def solved_script(steps: Steps, db_cases: DatabaseCases, bench: Bench) -> Script | None:
    """The steps with the solution's answers, unless it goes wrong on them."""
    solved = run(bench.tool(Reference), db_cases.calls, steps, db_cases.database, db_cases.budget)
    if solved[-1].stopped or solved[-1].error:
        return None
    return Script(steps=steps, expected=tuple(result.answers for result in solved))


def _warnings(per_database: Sequence[DatabaseCases]) -> Iterator[str]:
    answered: dict[str, set[bool]] = {}
    seen = set()
    for db_cases in per_database:
        for script in db_cases.scripts:
            for step, answers in zip(script.steps, script.expected, strict=True):
                answered.setdefault(db_cases.calls[step.call].declaration.shown, set()).add(bool(answers))
                seen.add((db_cases.database, step, answers))
    for shown, outcomes in answered.items():
        if outcomes == {False}:
            yield f"`{shown}` fails in every sequence. Do its types hold the values that it needs?"
    if len(seen) == len({(database, step) for database, step, _ in seen}):
        yield "No answer depends on the calls before it, so state is not tested. Add a question that shows it."
