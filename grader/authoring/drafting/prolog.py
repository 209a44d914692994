"""Drafts a Prolog assignment: a `relation` for each predicate that students are to write."""

import re
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from grader.authoring import prolog
from grader.authoring.drafting.draft import Ask, Draft, Question, agrees
from grader.authoring.drafting.examples import Example, examples
from grader.authoring.drafting.signatures import Argument, Predicate, Signatures, head, indicator, precondition
from grader.checks.base import Bench
from grader.checks.prolog.relation import Relation
from grader.checks.prolog.relation.plan import RelationPlan
from grader.engines.prolog import atom
from grader.model.errors import AuthorError, BadAssignment, BadInput
from grader.model.runner import Runner
from grader.spec import load

FACTS = "facts.pl"


def fill(draft: Draft, ask: Ask, runner: Runner) -> None:
    predicates: list[Predicate] = prolog.read("predicates", draft.solution, runner)
    tables = [each for each in predicates if each["is_table"] and each["arguments"] and len(predicates) > 1]
    given = [
        each
        for each in tables
        if agrees(ask, f"{indicator(each)} is only facts. Do students get them", suggestion=each["is_called"])
    ]
    graded = _graded([each for each in predicates if each not in given], ask)
    if not graded:
        raise BadInput(f"{draft.file} has no predicate to grade. See that it loads in swipl without an error.")

    draft.statement.append(f"Write these predicates in `{draft.file}`. You may add helpers of your own.")
    if given:
        facts = ("\n".join(draft.solution[start:end] for start, end in each["spans"]) for each in given)
        draft.given[FACTS] = "\n\n".join(facts) + "\n"
        names = ", ".join(f"`{indicator(each)}`" for each in given)
        draft.statement.append(f"`given/{FACTS}` defines {names}. The grader loads it with your file.")

    signatures = Signatures(ask, draft.types)
    written: dict[str, tuple[Predicate, list[Argument]]] = {}
    for predicate in graded:
        arguments = signatures.arguments(predicate)
        keys = {"check": "relation", "signature": head(predicate, [f"{a.mode}{a.name}:{a.type}" for a in arguments])}
        if needed := precondition(predicate, arguments):
            keys["precondition"] = needed
        if predicate["is_grammar"]:
            token = signatures.type(f"{indicator(predicate)}: a token", "token", None, predicate["tokens"])
            keys["tokens"] = f"list({token})"
        id_ = _id(predicate, draft)
        draft.problems[id_], written[id_] = keys, (predicate, arguments)

    shown = _tried(draft, ask, runner)
    for id_, (predicate, arguments) in written.items():
        draft.statement += _section(predicate, arguments, shown.get(id_, []))
    draft.starter[draft.file] = "\n\n\n".join(_stub(*each) for each in written.values()) + "\n"
    if any(shown.values()):
        tests = f"{PurePath(draft.file).stem}.plt"
        draft.starter[tests] = _tests(tests, draft, shown)
        draft.statement += ["## Trying it", f"In `starter`, `swipl -g run_tests -t halt {tests}` runs these examples."]


def _tried(draft: Draft, ask: Ask, runner: Runner) -> dict[str, list[Example]]:
    """Examples of each problem that compiles. What is wrong with the others is told once they have a file."""
    shown = {}
    with suppress(BadAssignment):
        material = load(draft.folder(), "").material
        with Bench(material, material.solution, runner) as bench:
            for id_, keys in draft.problems.items():
                if plan := _compiled(id_, keys, bench, ask):
                    shown[id_] = list(examples(plan, bench))
    return shown


def _compiled(id_: str, keys: dict[str, Any], bench: Bench, ask: Ask) -> RelationPlan | None:
    """Adds to the precondition in `keys` for as long as the solution loops or raises on a query."""
    while True:
        try:
            return Relation(**keys).compile(bench)
        except AuthorError as error:
            if "precondition" not in str(error) or error.key != "signature":
                return None
            advised = re.search(r"`precondition: (.*)`", str(error))
            old = keys.get("precondition")
            new = _both(old, advised[1]) if advised else ""
            question = Question(f"{error}\n{id_}: its precondition is (or `-`, to mend it later)", new or "-")
            if (answer := ask(question)) in ("-", old):
                return None
            keys["precondition"] = answer


def _both(old: str | None, new: str) -> str:
    if not old or set(new.split(" ; ")) <= set(old.split(" ; ")):
        return new
    return ", ".join(f"({goal})" if ";" in goal else goal for goal in (old, new))


def _graded(predicates: list[Predicate], ask: Ask) -> list[Predicate]:
    """Where some predicates have a mode line, the others that they call are helpers."""
    any_documented = any(each["mode_lines"] for each in predicates)

    def is_graded(predicate: Predicate) -> bool:
        if predicate["mode_lines"] or (any_documented and predicate["is_called"]):
            return bool(predicate["mode_lines"])
        question = f"{indicator(predicate)} has no mode line. Do students write it"
        return agrees(ask, question, suggestion=not (any_documented or predicate["is_called"]))

    return list(filter(is_graded, predicates))


def _id(predicate: Predicate, draft: Draft) -> str:
    name = re.sub(r"\W", "", predicate["name"])[:50] or "problem"
    return name if name not in draft.problems else f"{name}_{len(draft.problems) + 1}"


def _stub(predicate: Predicate, arguments: list[Argument]) -> str:
    mode_line = head(predicate, [f"{argument.mode}{argument.name}" for argument in arguments])
    return "\n".join([f"%!  {mode_line}", *(f"%   {line}".rstrip() for line in predicate["summary"].splitlines())])


def _section(predicate: Predicate, arguments: list[Argument], shown: list[Example]) -> list[str]:
    transcripts = "\n\n".join(example.transcript() for example in shown)
    heading = f"## `{head(predicate, [argument.name for argument in arguments])}`"
    return list(filter(None, [heading, predicate["summary"], transcripts and f"```prolog\n{transcripts}\n```"]))


def _tests(file: str, draft: Draft, shown: dict[str, list[Example]]) -> str:
    loaded = [*(f"../given/{name}" for name in draft.given), draft.file]
    tests = [
        example.test(f"{id_}_{number}" if id_[0].islower() else atom(f"{id_}_{number}"))
        for id_, own in shown.items()
        for number, example in enumerate(own, start=1)
    ]
    paragraphs = (
        [f"% Run these with: swipl -g run_tests -t halt {file}"],
        [f":- consult({atom(path)})." for path in loaded],
        [":- begin_tests(examples)."],
        tests,
        [":- end_tests(examples)."],
    )
    return "\n\n".join(map("\n".join, paragraphs)) + "\n"
