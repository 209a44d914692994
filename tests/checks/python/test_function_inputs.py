"""Inputs from a generator, from records and from examples alone, and what a wrong result is told."""

import random
from types import SimpleNamespace

import pytest

from grader.checks.python.function.declarations import Declarations
from grader.checks.python.function.types import DrawLimits
from grader.model.errors import AuthorError, BadAssignment

RISING = "def rising(random, size):\n    return (sorted(random.sample(range(50), size + 1)),)\n"


@pytest.fixture(scope="module")
def function(one_problem):
    def function(keys, solution, generator=RISING):
        files = {"cases.py": generator, "words.txt": "ab cde"}
        return one_problem(f"check: function, function: f, cases: 0, {keys}", solution, files)

    return function


def test_the_smallest_generated_failure_is_shown_and_keeps_the_generators_rules(function, reproduce):
    built = function("inputs: 'cases.py:rising'", "def f(xs): return xs[-1]")
    assert built.kinds("f = max") == []
    wrong = "def f(xs): return max(xs[:3])"
    [finding] = built.problem(wrong).findings
    numbers = eval(finding.query.removeprefix("f"))
    assert (len(numbers), numbers) == (4, sorted(set(numbers)))
    assert reproduce(finding, wrong) == finding.actual == str(numbers[2])
    assert {len(case.arguments[0]) for case in built.plan.problems["it"].cases} == set(range(1, 10))


def test_a_generator_may_use_the_solution_and_its_neighbours_and_may_skip(function):
    generator = """
        from work import LIMIT
        def words(random, size):
            if size == 2:
                return random.choice(open("words.txt").read().split()), LIMIT
    """
    built = function("inputs: 'cases.py:words'", "LIMIT = float('inf')\nf = lambda a, b: min(len(a), b)", generator)
    assert built.problem("f = lambda a, b: len(a)").cases == 2
    assert built.problem("f = lambda a, b: 2").findings[0].query == "f('cde', float('inf'))"


def test_conditions_use_the_solutions_names_for_the_parameters(function):
    keys = "inputs: 'cases.py:rising', size: 2, precondition: 'len(xs) > 1', valid: 'result in xs[1:]'"
    built = function(keys, "def f(xs, unused=0): return xs[1]")
    assert (built.kinds("f = max"), built.kinds("f = min")) == ([], ["wrong_answer"])


def test_dear_inputs_are_few(function):
    built = function("inputs: 'cases.py:rising'", "def f(xs): return sum(n % 7 for n in range(20000 + xs[0]))")
    assert 20 <= len(built.plan.problems["it"].cases) <= 40


def test_further_inputs_are_generated_too(one_problem):
    keys = "check: function, function: f, inputs: 'cases.py:numbers', cases: 2000"
    generator = "def numbers(random, size): return (random.randrange(1500),)"
    built = one_problem(keys, "f = lambda n: n", {"cases.py": generator})
    plan = built.plan.problems["it"]
    assert len({case.arguments for case in [*plan.cases, *plan.further]}) > 1450
    [smallest], [larger] = plan.further[0].arguments, plan.further[-1].arguments
    [finding] = built.problem(f"f = lambda n: n + (n in ({smallest}, {larger}))").findings
    assert finding.query in (f"f({smallest})", f"f({larger})")


@pytest.mark.parametrize(
    ("inputs", "body", "said"),
    [
        ("cases.py", "", "must name a Python file and a function"),
        ("case.py:g", "", "no file `case.py`.*did you mean `cases.py`"),
        ("cases.py:h", "return (1,)", "`cases.py` has no function `h`"),
        ("cases.py:g", "return (1 / size,)", r"`g\(random, 0\)` fails: ZeroDivisionError.*cases.py, line 1"),
        ("cases.py:g", "return [size]", r"with one argument, `return \(value,\)`"),
        ("cases.py:g", "yield (size,)", "an object of type `generator`"),
        ("cases.py:g", "pass", "returns only `None`"),
        ("cases.py:g", "return 1, 2", r"`f` fails on `\(1, 2\)`: TypeError"),
    ],
)
def test_a_mistake_in_a_generator_is_named(function, inputs, body, said):
    with pytest.raises(BadAssignment, match=said):
        function(f"inputs: '{inputs}'", "f = lambda x: x", f"def g(random, size): {body}")


def test_examples_alone(function):
    built = function("examples: ['f([7, 9], 1)', 'f([5])']", "def f(xs, at=0): return xs[at]")
    report = built.problem("def f(xs, at=0): return xs[0]")
    assert (report.cases, report.findings[0].query) == (2, "f([7, 9], 1)")
    with pytest.raises(BadAssignment, match="add `arguments`, `inputs` or `examples`"):
        function("size: 3", "f = len")


def test_a_record_is_shrunk_within_its_type(function):
    keys = "arguments: {people: 'list[{name: str, age: between(0, 99)}, 0, 2]'}"
    built = function(keys, "f = lambda people: [each['age'] >= 18 for each in people]")
    [finding] = built.problem("f = lambda people: [each['age'] >= 30 for each in people]").findings
    assert finding.query == "f([{'name': '', 'age': 18}])"


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("{'a': ['b'], 'b': []}", [{"a": ["b"], "b": []}]),
        ("{up: bool, (0, 1): {2}}", [{"up": False, (0, 1): {2}}, {"up": True, (0, 1): {2}}]),
        ("{} | set() | (1, between(2, 3))", [{}, set(), (1, 2), (1, 3)]),
    ],
)
def test_records_and_constants(written, values):
    declared, chance = Declarations(SimpleNamespace(types={})).read(written, "arguments"), random.Random(0)
    assert declared.all_values(3, 10) == values
    assert all(
        declared.mutated(declared.draw(chance, DrawLimits(3)), chance, DrawLimits(3)) in values for _ in range(9)
    )
    assert all(map(declared.contains, values))
    assert not declared.contains({"a": 1})


@pytest.mark.parametrize(
    ("written", "said"),
    [("{str: int}", r"Write `dict\[str, V\]`"), ("[int]", "is not a type"), ("{[1]: int}", "cannot be a record's key")],
)
def test_what_only_looks_like_a_record_is_refused(written, said):
    with pytest.raises(AuthorError, match=said):
        Declarations(SimpleNamespace(types={})).read(written, "arguments")


HELPERS = """
    def f(n): return [0] * n
    def asserts(n, moves):
        assert len(moves) == n, f"{len(moves)} moves, and the best is {n}"
        return True
    def pairs(n, moves): return len(moves) == n, f"{len(moves)} moves, and the best is {n}"
"""


@pytest.mark.parametrize(
    "valid",
    [
        'len(result) == n, f"{len(result) + 0 // (len(result) - n)} moves, and the best is {n}"',
        "asserts(n, result)",
        "pairs(n, result)",
    ],
)
def test_valid_says_why(function, valid):
    built = function(f"examples: ['f(1)'], valid: '{valid}'", HELPERS)
    assert built.kinds("f = lambda n: [1]") == []
    assert built.problem("f = lambda n: [1, 1]").findings[0].actual == "[1, 1]   (2 moves, and the best is 1)"
    assert "best is" not in str(built.assignment.problems["it"].rules(built.assignment.material))


@pytest.mark.parametrize(("solution", "is_hinted"), [("n", True), ("n or None", False)])
def test_a_missing_return_is_suggested_only_where_none_is_no_result(function, solution, is_hinted):
    built = function("examples: ['f(0)', 'f(1)']", f"f = lambda n: {solution}")
    assert (built.problem("f = print").findings[0].hint is not None) is is_hinted
