"""`check: sequence`: state lasts through a sequence, and a failing one is shrunk."""

import subprocess

import pytest

from grader.model.errors import BadAssignment

YAML = """
format: 1
title: State
language: prolog
submit: [state.pl]
types: {item: a ; b ; c}
defaults: {check: sequence}
problems:
  stack:
    operations: ["push(+Item:item)", "pop(--Item:item)"]
    questions: ["holds(?Item:item)"]
    budget: 50000
  tags:
    start: clear
    operations: [clear, "tag(+Item:item)", "tags(--All:list(item))"]
    questions: ["tagged(?Item:item)"]
    compare: {All: bag}
    duplicates: none
    forbid: [flag/3]
    length: 6
"""
PUSH = ":- dynamic s/1.\npush(X) :- asserta(s(X)).\n"
POP = "pop(X) :- retract(s(X)), !.\n"
HOLDS = "holds(X) :- s(X).\n"
TAGS = """
clear :- retractall(t(_)).
tag(X) :- retractall(t(X)), assertz(t(X)).
tags(All) :- findall(X, t(X), All).
tagged(X) :- t(X).
"""
SOLUTION = {"solution/state.pl": PUSH + POP + HOLDS + TAGS}


@pytest.fixture(scope="module")
def state(build):
    return build(YAML, SOLUTION)


@pytest.mark.parametrize(
    ("problem", "program"),
    [
        ("stack", PUSH + "pop(X) :- retract(s(X)).\nholds(X) :- setof(Y, s(Y), Ys), member(X, Ys)."),
        (
            "stack",
            ":- initialization(nb_setval(s, [])).\npush(X) :- nb_getval(s, S), nb_setval(s, [X|S]), print(S).\n"
            "pop(X) :- nb_getval(s, [X|S]), nb_setval(s, S).\nholds(X) :- nb_getval(s, S), member(X, S).",
        ),
        ("stack", "push(X) :- recorda(s, X).\npop(X) :- recorded(s, X, R), erase(R).\nholds(X) :- recorded(s, X)."),
        ("stack", ":- dynamic holds/1.\npush(X) :- asserta(holds(X)).\npop(X) :- retract(holds(X))."),
        ("tags", TAGS.replace("assertz", "asserta")),
    ],
)
def test_state_may_be_kept_in_any_way(state, problem, program):
    assert state.problem(program, problem).findings == ()


@pytest.mark.parametrize(
    ("program", "kind", "query"),
    [
        (PUSH.replace("asserta", "assertz") + POP + HOLDS, "wrong_answer", "push(a), push(b), pop(Item)"),
        (PUSH + "pop(X) :- s(X), !.\n" + HOLDS, "wrong_answer", "push(a), pop(_), holds(Item)"),
        (
            PUSH + "pop(X) :- s(X), !, retractall(s(X)).\n" + HOLDS,
            "missing_answer",
            "push(a), push(a), pop(_), holds(a)",
        ),
        (PUSH + POP + "holds(X) :- s(X), !.", "missing_answer", "push(a), push(b), holds(Item)"),
        (PUSH + POP + "pop(none).\n" + HOLDS, "wrong_answer", "pop(Item)"),
        ("push(X) :- asserta(s(X)).\n" + POP + HOLDS, "error", "holds(Item)"),
        (PUSH + POP + "holds(X) :- s(X), asserta(s(X)), holds(X).", "no_termination", "push(a), holds(Item)"),
    ],
)
def test_a_wrong_program_gets_its_shortest_sequence(state, program, kind, query):
    report = state.problem(program)
    assert (report.score, [(finding.kind, finding.query) for finding in report.findings]) == (0, [(kind, query)])


def test_changes_are_traced_through_meta_calls_and_modules(state):
    program = ":- module(m, [push/1, pop/1, holds/1]).\n:- dynamic s/1.\n" + HOLDS
    program += "push(X) :- forall(member(Y, [X]), assertz(s(Y))).\npop(X) :- once(retract(s(X)))."
    [finding] = state.problem(program).findings
    assert (finding.lines, finding.exhibits[1].text) == ((4, 5), "s(a).\ns(b).")


def test_an_error_has_its_line(state):
    [finding] = state.problem("push(X) :- asserta(s(X)).\n" + POP + HOLDS).findings
    assert finding.lines == (3,)
    assert "`dynamic`" in finding.hint


def test_a_fault_that_needs_a_full_stack_is_found(state):
    forgetful = ":- dynamic s/1.\npush(X) :- aggregate_all(count, s(_), N), ( N < 5 -> asserta(s(X)) ; true ).\n"
    [finding] = state.problem(forgetful + POP + HOLDS).findings
    assert finding.query.count("push") == 6


def test_the_query_shows_the_fault_in_plain_swipl_and_the_facts_are_listed(state, tmp_path):
    program = PUSH + "pop(X) :- retract(s(X)).\npop(_) :- assertz(s(c)), fail.\n" + HOLDS
    [finding] = state.problem(program).findings
    assert (finding.query, finding.expected, finding.actual) == ("\\+ pop(_), holds(Item)", "false.", "Item = c.")
    calls, facts = finding.exhibits
    assert [line.split() for line in calls.text.splitlines()[:2]] == [
        ["pop(Item)", "%", "false."],
        ["assertz(s(c))", "%", "line", "4"],
    ]
    assert (facts.text, finding.lines) == ("s(c).", (4,))
    assert "Failing undoes nothing" in finding.hint
    (tmp_path / "state.pl").write_text(program)
    command = ["swipl", "-f", "none", "-g", f"forall(({finding.query}), print(Item))", "-t", "halt", "state.pl"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout == "c"


@pytest.mark.parametrize(
    ("program", "kind"),
    [
        (TAGS.replace("findall(X, t(X), All)", "findall(X, t(X), L), append(L, L, All)"), "wrong_answer"),
        (TAGS + "tagged(X) :- t(X).", "duplicate_answer"),
        (TAGS.replace("clear :-", "clear :- G =.. [flag, k, _, 1], G,"), "forbidden"),
        (TAGS.replace("tagged", "taged"), "not_defined"),
        (TAGS.replace("clear :- retractall(t(_)).", ":- dynamic t/1.\nclear."), "wrong_answer"),
    ],
)
def test_the_other_keys_hold(state, program, kind):
    assert state.kinds(program, "tags") == [kind]


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ("operations: ['shove(+Item:item)']", "does not define `shove/1`"),
        ("operations: ['push(+Item:thing)']", "`thing` is not a type"),
        ("operations: ['pop(--Item:item)'], start: 'push(+Item:item)'", "without arguments"),
        ("operations: ['pop(--Item:item)'], compare: {Items: set}", "called `Items`"),
        ("operations: ['tagged(?Item:item)']", "the solution raises an error"),
    ],
)
def test_an_authors_mistake_is_named(build, keys, complaint):
    with pytest.raises(BadAssignment, match=complaint):
        build(YAML[: YAML.index("  stack:")] + f"  only: {{{keys}}}", SOLUTION)


def test_an_author_is_warned_if_nothing_shows_the_state(build):
    built = build(YAML[: YAML.index("  stack:")] + "  only: {operations: ['push(+Item:item)']}", SOLUTION)
    assert "state is not tested" in built.plan.problems["only"].warnings[0]


def test_the_state_may_be_given_facts(build):
    yaml = YAML[: YAML.index("problems")] + "given: [given/table.pl]\nproblems:\n"
    yaml += "  put: {operations: ['put(+Item:item, +Onto:item)'], questions: ['on(?Item:item, --Place:atom)']}"
    put = "put(A, B) :- A \\== B, \\+ on(_, A), \\+ on(_, B), retract(on(A, _)), assertz(on(A, B)).\n"
    table = ":- dynamic on/2.\non(a, b).\non(b, table).\non(c, table).\n"
    built = build(yaml, {"given/table.pl": table, "solution/state.pl": put})
    assert built.plan.problems["put"].warnings == ()
    assert built.kinds(":- dynamic on/2.\non(x, table).\n" + put.replace("assertz", "asserta")) == []
    [finding] = built.problem(put.replace("retract(on(A, _)), ", "")).findings
    assert (finding.kind, finding.query) == ("wrong_answer", "put(a, c), on(Item, Place)")


def test_a_slip_that_needs_a_certain_run_of_calls_is_found(state):
    pop = POP.replace(":-", ":- \\+ findall(Y, s(Y), [c, b, a, c|_]),")
    [finding] = state.problem(PUSH + pop + HOLDS, "stack").findings
    assert finding.query.count("push(") == 4
