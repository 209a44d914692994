"""Whatever comes out of a student's sandbox is the student's fault, and its report can be stored and shown."""

import json
import marshal
from itertools import cycle, islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader import grading
from grader.engines.python.outcomes import ENDLESS, MalformedReply, read_reply
from grader.model.report import Report
from grader.render import html, junit, text

TEXTS = st.sampled_from(["", "\0", "\udc80", "a\x1b[2J`", "S", "G", "work.py", "x" * 3000, "returns", "node", "passed"])
NUMBERS = st.sampled_from([0, 1, 2, -1, 0.5, 10**30, 10**400, 1e308, float("inf"), float("nan")])
CAUSES = st.sampled_from(sorted({*ENDLESS, "error", "undefined", "unwritten", "syntax", "import", "abandoned", "\0"}))
TROUBLES = st.builds(
    lambda *parts: {"failure": parts}, CAUSES, TEXTS | st.just("stuck"), st.lists(st.tuples(TEXTS, NUMBERS), max_size=2)
)
LEAVES = st.one_of(
    NUMBERS,
    TEXTS,
    st.sampled_from([None, True, {"int": hex(10**5000)}, {"object": "\udc80"}, {"paused": None}, {"cost": [1e18, 9]}]),
    TROUBLES,
)


def containers(items):
    lists = st.lists(items, max_size=4)
    tagged = st.builds(lambda tag, content: {tag: content}, st.sampled_from(["tuple", "set", "frozenset"]), lists)
    return lists | tagged | st.lists(st.tuples(items, items), max_size=3).map(lambda pairs: {"dict": pairs})


VALUES = st.recursive(LEAVES, containers, max_leaves=6)
SHAPED = st.one_of(
    VALUES,
    st.builds(lambda *parts: {"tuple": parts}, st.sampled_from(["returns", "yields", "raises"]), VALUES, VALUES),
    st.builds(lambda *parts: {"tuple": parts}, st.sampled_from(["node", "failed", "wildcard", "undefined"]), VALUES),
    st.builds(lambda *parts: [{"tuple": parts}], VALUES, VALUES, VALUES),
    st.builds(lambda value: {"dict": [[key, value] for key in (0, 1, 2, 3)]}, VALUES),
    st.lists(LEAVES, min_size=4, max_size=4),
)
QUESTIONS = st.builds(
    lambda first, rest: {"tuple": [first, *rest]},
    st.sampled_from(["pick", "finish"]) | VALUES,
    st.lists(VALUES, max_size=3),
)


class Forger:
    """A runner whose sandboxes answer every case with these outcomes, in turn. The solution's are real."""

    def __init__(self, runner, outcomes, question):
        self._runner, self._outcomes, self._question = runner, outcomes, question
        self._real, self._lines = None, []

    def start(self, job):
        process = Forger(self._runner, self._outcomes, self._question)
        process._job = job
        return process

    def allow(self, **limits):
        if self._real:
            self._real.allow(**limits)

    def send(self, data):
        message = marshal.loads(data[4:])
        if type(message) is dict and "files" in message and b"# forged" not in message["files"].values():
            self._real = self._runner.start(self._job)
        if self._real:
            self._real.send(data)
        elif type(message) is dict and "files" in message:
            self._lines = ["[]"] * 3
        elif type(message) is dict:
            outcomes = islice(cycle(self._outcomes), min(50, len(marshal.loads(message["cases"]))))
            self._lines = [f"?{json.dumps(self._question)}"] * message["asks"]
            self._lines.append(json.dumps([*outcomes, {"failure": ["exit", "", []]}]))

    def receive(self):
        return self._real.receive() if self._real else self._lines.pop(0).encode()

    def close(self):
        if self._real:
            self._real.close()


def assert_can_be_stored_and_shown(report, files):
    stored = report.as_json()
    assert "\\u0000" not in stored  # which PostgreSQL refuses
    assert Report.model_validate_json(stored).score == report.score
    html.page(report, files, "A title").encode()
    text.plain(report, files).encode()
    junit.document([junit.suite(report, files)])


PROBLEMS = [
    ("game-search", "last_coin"),
    pytest.param("game-search", "alpha_beta", marks=pytest.mark.exhaustive),
    ("graph-search", "breadth_first"),
    ("queens-csp", "models"),
    ("queens-csp", "ac3"),
    ("queens-csp", "solve"),
    ("monty-hall", "host"),
    ("monty-hall", "simulation"),
    ("monty-hall", "player"),
    ("monty-hall", "exact"),
    ("queens-swaps", "formulation"),
    ("queens-swaps", "climb"),
    ("queens-swaps", "min_conflicts"),
    pytest.param("queens-heuristics", "column_estimate", marks=pytest.mark.exhaustive),
]


@pytest.mark.parametrize(("assignment", "id_"), PROBLEMS)
@settings(max_examples=12)
@given(st.lists(SHAPED, min_size=1, max_size=2), QUESTIONS)
def test_any_reply_gives_a_report(build, runner, assignment, id_, outcomes, question):
    built = build(Path("assignments", assignment))
    files = {built.assignment.submit[0]: b"# forged"}
    report = grading.grade(built.plan, files, Forger(runner, outcomes, question), "forged", [id_])
    assert_can_be_stored_and_shown(report, files)


SMALL = st.integers(0, 2) | LEAVES
ROWS = st.tuples(
    st.booleans(), st.lists(st.tuples(st.integers(0, 1), NUMBERS, SMALL), max_size=2), LEAVES, SMALL, TEXTS
)
WALKS = st.tuples(st.tuples(st.just("'up'"), TEXTS), st.lists(ROWS, min_size=1, max_size=2))
RUNS = st.tuples(st.tuples(TEXTS | LEAVES), TEXTS | LEAVES, SMALL)
STAIRS = """
    class Stairs:
        initial, actions, result = 0, lambda *_: ["up"], lambda _, state, action: state + 1
        goal_test = lambda _, state: state == 1
        h = lambda _, node: 0
    print(1)
"""
WALKED = "class: Stairs, examples: [Stairs()]"


@pytest.mark.parametrize(
    ("keys", "replies"),
    [
        ("check: script, file: work.py", RUNS),
        (f"check: formulation, {WALKED}", WALKS),
        (f"check: heuristic, function: h, require: consistent, strength: 0.5, {WALKED}", WALKS),
        (f"check: heuristic, function: h, require: consistent, strength: 0.5, actions: own, {WALKED}", WALKS),
    ],
    ids=["a script", "own states", "a heuristic on them", "own actions"],
)
@settings(max_examples=25)
@given(st.data())
def test_any_run_or_walk_gives_a_report(one_problem, runner, keys, replies, data):
    plan, files = one_problem(keys, STAIRS).plan, {"work.py": b"# forged"}
    report = grading.grade(plan, files, Forger(runner, [data.draw(replies | VALUES)], None), "forged")
    assert_can_be_stored_and_shown(report, files)


@given(VALUES.map(lambda value: json.dumps(value).encode()), st.integers(0, 60), st.binary(max_size=3))
def test_a_damaged_line_is_read_or_refused(line, place, noise):
    try:
        value = read_reply(line[:place] + noise + line[place + 1 :])
    except MalformedReply:
        return
    assert not isinstance(value, bytes)


@pytest.mark.parametrize(
    "line",
    [
        "[" * 500 + "]" * 500,
        '{"tuple":[' * 200 + "]}" * 200,
        "1" * 5000,
        '{"cost":[Infinity,0]}',
        json.dumps({"set": [k * (2**61 - 1) for k in range(1000)]}),
    ],
    ids=["deep lists", "deep tuples", "a long number", "an endless cost", "equal hashes"],
)
def test_a_line_that_the_runtime_never_writes_is_refused(line):
    with pytest.raises(MalformedReply):
        read_reply(line.encode())


@pytest.mark.parametrize(
    "body",
    [
        "return 10**5000",
        "return ['\\udc80\\0']",
        "raise ValueError('\\udc80\\0', 10**5000)",
        "x = []\n    x.append(x)\n    return x",
        "return type('\\x01', (), {})()",
        "import sys\n    sys.modules['_grader.wire']._encode = lambda *_: '[' * 900 + ']' * 900",
        "import sys\n    sys.modules['_grader.worker'].encode = None",
    ],
)
def test_an_odd_result_or_a_patched_runtime_costs_only_its_problem(build, body):
    yaml = """
        format: 1
        title: Two functions
        language: python
        submit: [work.py]
        defaults: {check: function, arguments: {n: "between(0, 2)"}}
        problems: {odd: {function: odd}, same: {function: same}}
    """
    files = {"work.py": f"def odd(n):\n    {body}\nsame = abs\n".encode()}
    report = build(yaml, {"solution/work.py": "odd = same = abs"}).grade(files)
    assert [problem.score for problem in report.problems] == [0, 1]
    assert_can_be_stored_and_shown(report, files)
