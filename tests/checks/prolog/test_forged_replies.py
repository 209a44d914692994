"""Whatever comes out of a student's sandbox is the student's fault, and costs only its problem."""

import json
import random

import pytest

from grader import grading
from grader.model.report import Report

YAML = """
format: 1
title: Forged
language: prolog
submit: [work.pl]
problems:
  pick: {check: relation, signature: "pick(?Item:between(1, 2), +List:list(between(1, 2), 0, 2))", forbid: [member/2]}
  half: {check: relation, signature: "half(+N:between(0, 2), --Half:float)"}
  count: {check: efficiency, query: "count(Size, Sum)"}
  tally: {check: sequence, operations: [tick], questions: ["ticks(--N:integer)"]}
  suite: {check: plunit, file: work.plt}
  guess: {check: prediction, queries: ["f(X) = f(a)"]}
"""
SUITE = """
:- begin_tests(u).
test(a, X == 1) :- pick(X, [1]).
test(b, all(X == [1, 2])) :- pick(X, [1, 2]).
:- end_tests(u).
"""
RIGHT = """
pick(X, [X|_]).
pick(X, [_|T]) :- pick(X, T).
half(N, H) :- H is N / 2.
count(0, 0) :- !.
count(N, S) :- M is N - 1, count(M, T), S is T + N.
tick :- flag(ticks, N, N + 1).
ticks(N) :- flag(ticks, N, N).
prediction(f(X) = f(a), [X = a]).
"""
WRONG = """
% forged
pick(X, [X|_]) :- !.
pick(X, [_, _|T]) :- X > 0, pick(X, T).
pick(2, [1]).
half(N, H) :- H is N // 2, lonely(Once).
count(N, S) :- numlist(0, N, L), findall(T, (member(A, L), member(T, L), A = T), Ts), sum_list(Ts, S).
tick :- flag(ticks, N, N + 2).
ticks(N) :- flag(ticks, N, N).
prediction(f(X) = f(a), [X = b]).
"""
PROBLEMS = ("pick", "half", "count", "tally", "suite", "guess")
DEEP = 200_000
VALUES = [
    *("null", "true", "0", "-1", "1e999", "NaN", "9" * 30, "9" * 5000, "[]", "{}", "[[]]", "[null]", '""', '"a b"'),
    *('"\\u0000"', '"\\ud800"', '["work.pl", 1000000]', '["nowhere.pl", 1]', '[0, "[_"]', '[9999, "[]"]', '"budget"'),
    *("[" * 400 + "]" * 400, "[" * DEEP + "]" * DEEP, json.dumps("x" * 5000)),
]
FIELDS = [
    *("", "[", "[]", "[1,2,3]", "[_]", "v(a)", "v([])", "c([],[],[],true)", "c([V0],[halt],[[]],V1)", "cyclic", "huge"),
    *("!", "!x", ".end", ".more", ".forbidden", ".error", ".", ":x", ">x", "#", "#1 2 3 4 5 6", "#² 1", "['\0']"),
    *(f"[{'9' * 5000}]", "[1.0Inf]", "[1.5NaN]", "[1r3]", "[_{a:1}]", "[f()]", "['$VAR'(1)]", "[{|a||b|}]"),
    *("[" + "f(" * depth + "a" + ")" * depth + "]" for depth in (2000, DEEP)),
]


@pytest.fixture(scope="module")
def built(build):
    return build(YAML, {"solution/work.pl": RIGHT, "work.plt": SUITE})


def forged_json(text, chance):
    """The record with one of its values replaced, at any depth, or with a key left out."""
    record = json.loads(text)
    holder = record
    while holder:
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if isinstance(holder[key], dict | list) and holder[key] and chance.random() < 0.7:
            holder = holder[key]
        elif chance.random() < 0.2:
            del holder[key]
            break
        else:
            holder[key] = "@value@"
            break
    return json.dumps(record).replace('"@value@"', chance.choice(VALUES))


def forged(reply, chance):
    *records, rest = reply.decode().split("\x1e")
    if not records:
        return reply
    place = chance.randrange(len(records))
    record = records[place]
    match chance.randrange(8):
        case 0:
            del records[place:]
        case 1:
            records.insert(place, record)
        case _ if record.startswith("{"):
            records[place] = forged_json(record, chance)
        case _:
            fields = record.split("\x1f")
            start = chance.randrange(1, len(fields) + 1)
            fields[start : start + chance.randrange(2)] = [chance.choice(FIELDS)]
            records[place] = "\x1f".join(fields)
    return "\x1e".join([*records, rest]).encode()


class Forger:
    """A runner whose sandboxes lie now and then, once they hold a program marked `% forged`."""

    def __init__(self, runner, seed):
        self._runner, self._chance = runner, random.Random(seed)
        self.version = runner.version

    def start(self, job):
        process, held = self._runner.start(job), []
        send, receive = process.send, process.receive

        def sent(data):
            if b"% forged" in data:
                held.append(data)
            send(data)

        def received(until=b"\n"):
            data = receive(until)
            return forged(data, self._chance) if held and until != b"\n" and self._chance.random() < 0.3 else data

        process.send, process.receive = sent, received
        return process


def assert_storable(report):
    text = report.as_json()
    assert Report.model_validate_json(text.encode()) == report
    assert "\\u0000" not in text.replace("\\\\", "")
    for finding in (finding for problem in report.problems for finding in problem.findings):
        assert finding.file in ("work.pl", None)
        assert all(1 <= line <= 12 for line in finding.lines)


@pytest.mark.parametrize(
    "seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(12, 400))]
)
def test_a_forged_reply_still_gives_a_report(built, seed):
    files, only = {"work.pl": WRONG.lstrip().encode()}, PROBLEMS[seed % len(PROBLEMS)]
    assert_storable(grading.grade(built.plan, files, Forger(built.runner, seed), "forger", [only]))


ANSWERS = {
    "a huge integer": "H is 10**5000",
    "a deep term": "numlist(1, 30000, L), foldl([_, T, f(T)]>>true, L, a, H)",
    "a NUL": "atom_codes(A, [0]), throw(A)",
    "a failure of the runtime": "format(grader_out, '\\x1e\\\\x1f\\!no\\x1e\\', []), grader_wire:exit",
    "an early end": "format(grader_out, '\\x1d\\done~n\\x1d\\1~n', []), flush_output(grader_out), H = 7",
    "an abolished predicate": "abolish(grader_observe:ended/1), H = 7",
    "nonsense on every pipe": "forall(stream_property(S, output), catch(writeln(S, 'next(a, b, c).'), _, true))",
}


@pytest.mark.parametrize("body", ANSWERS.values(), ids=ANSWERS)
def test_a_query_that_upsets_the_runtime_costs_only_its_problem(built, body):
    report = built.grade(RIGHT.replace("H is N / 2", f"N >= 0, {body}"), ["half", "tally", "suite"])
    assert [problem.score for problem in report.problems] == [0, 1, 1]
    assert_storable(report)


@pytest.mark.parametrize(
    "directive",
    [
        "abolish(grader_program:inspect/3)",
        "abolish(grader_wire:reply/1)",
        "abolish(grader_server:run/1)",
        "abolish(grader_attempt:attempt/4), abolish(grader_observe:careful/4)",
    ],
)
def test_a_program_that_breaks_the_runtime_is_graded(built, directive):
    report = built.grade(f"{WRONG}:- {directive}.", ["pick", "tally", "suite"])
    assert all(problem.findings for problem in report.problems)
