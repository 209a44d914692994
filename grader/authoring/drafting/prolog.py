"""Drafts a Prolog assignment: a `relation` for each predicate that students are to write."""

import re
from contextlib import suppress
from pathlib import PurePath

from grader.authoring import prolog
from grader.authoring.drafting.draft import Ask, Draft, agrees
from grader.authoring.drafting.examples import Example, examples
from grader.authoring.drafting.narrowing import compiled
from grader.authoring.drafting.signatures import (
    Argument,
    Predicate,
    Signatures,
    head,
    indicator,
    narrower,
    precondition,
    signature,
)
from grader.checks.base import Bench
from grader.engines.prolog import atom
from grader.engines.prolog.job import operators
from grader.model.errors import BadAssignment, BadInput
from grader.model.runner import Runner
from grader.spec import load

FACTS = "facts.pl"
GNU_CALL = re.compile(r"^[^%\n]*[ \t(,](fd_(domain|labeling|all_different)|g_assign)\(", re.MULTILINE)

Written = tuple[Predicate, list[Argument]]


def fill(draft: Draft, ask: Ask, runner: Runner) -> None:
    sources = list(draft.given.values())
    if GNU_CALL.search(draft.solution) and not any("clpfd" in text for text in (draft.solution, *sources)):
        draft.dialect = "gnu"
        sources.insert(0, operators(draft.dialect))
    predicates: list[Predicate] = prolog.read("predicates", draft.solution, runner, sources)
    tables = [each for each in predicates if each["is_table"] and each["arguments"] and len(predicates) > 1]
    are_used = any(each["is_called"] for each in tables)
    given = [
        each
        for each in tables
        if agrees(ask, f"{indicator(each)} is only facts. Do students get them", suggestion=are_used)
    ]
    graded = _graded([each for each in predicates if each not in given], ask)
    if not graded:
        raise BadInput(f"{draft.file} has no predicate to grade. See that it loads in swipl without an error.")

    draft.statement.append(f"Write these predicates in `{draft.file}`. You may add helpers of your own.")
    draft.statement += [f"The grader loads `given/{name}` with your file." for name in draft.given]
    if given:
        file = FACTS if FACTS not in draft.given else f"more_{FACTS}"
        facts = ("\n".join(draft.solution[start:end] for start, end in each["spans"]) for each in given)
        draft.given[file] = "\n\n".join(facts) + "\n"
        names = ", ".join(f"`{indicator(each)}`" for each in given)
        draft.statement.append(f"`given/{file}` defines {names}. The grader loads it with your file.")

    signatures = Signatures(ask, draft.types)
    written: dict[str, Written] = {}
    for predicate in graded:
        arguments = signatures.arguments(predicate)
        keys = {"check": "relation", "signature": signature(predicate, arguments)}
        if needed := precondition(predicate, arguments):
            keys["precondition"] = needed
        if predicate["prints"] and agrees(ask, f"{indicator(predicate)} prints. Is that graded", suggestion=True):
            keys["output"] = "same"
        if predicate["is_grammar"]:
            token = signatures.type(f"{indicator(predicate)}: a token", "token", None, predicate["tokens"])
            keys["tokens"] = f"list({token})"
        id_ = _id(predicate, draft)
        draft.problems[id_], written[id_] = keys, (predicate, arguments)

    shown = _tried(draft, written, ask, runner)
    for id_, (predicate, arguments) in written.items():
        draft.statement += _section(predicate, arguments, shown.get(id_, []))
    draft.starter[draft.file] = "\n\n\n".join(_stub(*each) for each in written.values()) + "\n"
    if any(shown.values()) and not draft.dialect:  # GNU Prolog has no plunit
        tests = f"{PurePath(draft.file).stem}.plt"
        draft.starter[tests] = _tests(tests, draft, shown)
        draft.statement += ["## Trying it", f"In `starter`, `swipl -g run_tests -t halt {tests}` runs these examples."]


def _tried(draft: Draft, written: dict[str, Written], ask: Ask, runner: Runner) -> dict[str, list[Example]]:
    """Examples for each problem that compiles. Errors in the others are reported once the folder is written."""
    shown = {}
    with suppress(BadAssignment):
        material = load(draft.folder(), "").material
        with Bench(material, material.solution, runner) as bench:
            for id_, (predicate, arguments) in written.items():
                fallbacks = [signature(predicate, each) for each in narrower(arguments)]
                if plan := compiled(id_, draft.problems[id_], fallbacks, bench, ask):
                    shown[id_] = list(examples(plan, bench))
    return shown


def _graded(predicates: list[Predicate], ask: Ask) -> list[Predicate]:
    """Where some predicates have a mode line or are exported, the others that they call are helpers."""
    any_marked = any(each["mode_lines"] or each["is_exported"] for each in predicates)

    def is_graded(predicate: Predicate) -> bool:
        if predicate["mode_lines"] or predicate["is_exported"]:
            return True
        if any_marked and predicate["is_called"]:
            return False
        hints = [each["hint"] for each in predicate["arguments"]]
        is_about_facts = bool(hints) and all(hint and hint["kind"] == "constants" for hint in hints)
        is_likely = not any_marked and (not predicate["is_called"] or is_about_facts)
        question = f"{indicator(predicate)} has no mode line. Do students write it"
        return agrees(ask, question, suggestion=is_likely or bool(predicate["summary"]))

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
