"""Any function, against the solution, on inputs made from declared types."""

import random
from types import SimpleNamespace

import pytest

from grader.checks.python.function.comparison import Equality
from grader.checks.python.function.declarations import Declarations
from grader.checks.python.function.types import DrawLimits, TooManyValues
from grader.model.errors import BadAssignment

LIST = "arguments: {xs: 'list[int]'}"


@pytest.fixture(scope="module")
def compared(one_problem):
    def compared(keys, solution, attempt, **more):
        built = one_problem(f"check: function, function: f, {keys}", f"f = lambda xs: {solution}", **more)
        return built.problem(f"f = lambda xs: {attempt}").findings

    return compared


@pytest.mark.parametrize(
    ("keys", "solution", "right", "wrong", "smallest"),
    [
        (LIST, "sorted(xs)", "sorted(xs[::-1])", "sorted(set(xs))", "f([0, 0])"),
        (LIST, "max(xs, default=0)", "-min([-x for x in xs] or [0])", "max([0, *xs])", "f([-1])"),
        (LIST, "sum(xs) / 10", "sum(x * 0.1 for x in xs)", "sum(xs) // 10", "f([1])"),
        (f"{LIST}, compare: bag", "xs", "tuple(xs[::-1])", "set(xs)", "f([0, 0])"),
        (f"{LIST}, compare: set", "xs", "set(xs)", "xs[1:]", "f([0])"),
        (f"{LIST}, precondition: xs, valid: 'result in xs'", "xs[0]", "xs[-1]", "len(xs)", "f([0])"),
        (f"{LIST}, raises: [LookupError]", "xs[0]", "dict(enumerate(xs))[0]", "(xs or [0])[0]", "f([])"),
        (f"{LIST}, changes: none", "sorted(xs)", "sorted(xs)", "xs.sort() or xs", "f([1, 0])"),
        (f"{LIST}, changes: same", "xs.reverse()", "xs.__setitem__(slice(None), xs[::-1])", "None", "f([0, 1])"),
        (f"{LIST}, examples: ['f([1000])']", "xs", "xs", "[x for x in xs if x < 500]", "f([500])"),
        (LIST, "iter(xs)", "(x for x in xs)", "reversed(xs)", "f([0, 1])"),
        ("arguments: {xs: str}", "xs.lower()", "xs.casefold()", "xs.lower().strip()", "f(' ')"),
    ],
)
def test_a_right_function_passes_and_a_wrong_one_gets_its_smallest_input(
    compared, keys, solution, right, wrong, smallest
):
    assert compared(keys, solution, right) == ()
    assert compared(keys, solution, wrong)[0].query in {smallest, smallest.replace("0, 1", "1, 0")}


def test_a_recursive_type(compared):
    keys, types = "arguments: {xs: tree}", "types:\n  tree: None | tuple[tree, int, tree]\n"
    [finding] = compared(keys, "xs and 1 + f(xs[0]) + f(xs[2]) or 0", "xs and 1 + f(xs[0]) or 0", more=types)
    assert finding.query == "f((None, 0, (None, 0, None)))"


@pytest.mark.parametrize(
    "written",
    [
        *("int", "float", "bool", "str", "between(-3, 900)", "text('ab', 2, 4)", "'up' | 'down' | None"),
        *("list[list[int], 1, 3]", "sorted[int]", "set[str]", "frozenset[between(0, 9), 3, 5]"),
        *("tuple[int, str]", "tuple[float, ...]", "dict[str, list[bool]]", "Literal[1, 'a']"),
    ],
)
def test_what_is_drawn_belongs_to_its_type_and_varies(written):
    declared, chance = Declarations(SimpleNamespace(types={})).read(written, "arguments"), random.Random(0)
    values = [declared.draw(chance, DrawLimits(size % 9)) for size in range(90)]
    assert all(map(declared.contains, values))
    assert len(set(map(repr, values))) > 1


@pytest.mark.parametrize(
    ("expected", "actual", "is_same"),
    [
        ({"a": [0.3]}, {"a": [0.1 + 0.2]}, True),
        ({0.3}, frozenset({0.1 + 0.2}), True),
        (float("nan"), float("nan"), True),
        (0.0, 1e-11, False),
        (10**20, 10**20 + 1, False),
        ([1], (1,), False),
        (None, False, False),
    ],
)
def test_sameness(expected, actual, is_same):
    assert Equality().same(expected, actual) is is_same


@pytest.mark.parametrize(
    ("keys", "solution", "said"),
    [
        ("arguments: {xs: 'lisst[int]'}", "xs", "is not a type"),
        ("arguments: {xs: 'set[list[int]]'}", "xs", "cannot be made"),
        (LIST, "xs[0]", r"fails on `\(\[\],\)`: IndexError"),
        (LIST, "object()", "an object of type `object`"),
        (f"{LIST}, precondition: 'len(xs) > 99'", "xs", "no generated input"),
        (f"{LIST}, valid: 'result > 0'", "len(xs)", "refuses the solution's result"),
        (f"{LIST}, examples: ['g(1)']", "xs", "must be a call like"),
    ],
)
def test_an_authors_mistake_is_named(compared, keys, solution, said):
    with pytest.raises(BadAssignment, match=said):
        compared(keys, solution, "0")


@pytest.mark.parametrize(
    ("keys", "solution", "attempt", "is_right"),
    [
        ("compare: bag", "xs", "reversed(xs)", True),
        ("compare: bag", "iter(xs)", "sorted(xs)", True),
        ("compare: bag", "xs", "dict(enumerate(xs)).values()", True),
        ("compare: bag", "[(x, []) for x in set(xs)]", "{x: [] for x in xs}.items()", True),
        ("compare: set", "set(xs)", "map(int, xs)", True),
        ("valid: sorted(result) == sorted(xs)", "xs", "reversed(xs)", True),
        ("valid: sorted(result) == sorted(xs)", "iter(xs)", "xs[::-1]", True),
        ("compare: bag", "xs", "iter(xs[1:])", False),
        ("valid: sorted(result) == sorted(xs)", "xs", "iter(xs * 2)", False),
        ("compare: equal", "xs", "iter(xs)", False),
        ("changes: same", "xs.sort()", "xs.sort() or xs", True),
        ("changes: same", "xs.sort()", "xs.sort() or object()", True),
        ("changes: same, compare: bag", "xs.append(1)", "xs.insert(0, 1)", True),
        ("changes: same", "xs.sort()", "sorted(xs)", False),
        ("changes: same", "xs.sort()", "(xs.sort() for _ in 'a')", False),
        ("changes: same", "xs.sort() or len(xs)", "xs.sort()", False),
    ],
)
def test_the_form_of_a_result_counts_only_where_it_was_asked_for(compared, keys, solution, attempt, is_right):
    assert (compared(f"arguments: {{xs: 'list[between(0, 2), 0, 3]'}}, {keys}", solution, attempt) == ()) is is_right


def test_a_long_iterator_is_read_to_its_end(compared):
    assert compared("arguments: {xs: '12000'}, compare: bag", "list(range(xs))", "reversed(range(xs))") == ()


NOISE = "0.1 * xs + 0.2 * xs - 0.3 * xs"


@pytest.mark.parametrize(
    ("keys", "solution", "attempt", "is_right"),
    [
        ("'between(7, 9)'}", "0.01 ** xs", "0.0", False),
        ("'between(0, 9)'}", "0.01 ** xs", "round(0.01 ** xs, 14)", False),
        ("'between(50, 60)'}", "[0.5 ** xs]", "[0.5 ** (xs + 1)]", False),
        ("'between(-5, 5)'}", "6.6e-34 * xs", "6.6e-34 * (xs or 1)", False),
        ("'between(0, 200)'}", "0.01 ** xs", "__import__('math').exp(-4.605170185988091 * xs)", True),
        ("'between(1, 9)'}", NOISE, "0.0", True),
        ("'between(1, 9)'}", NOISE, f"-({NOISE})", True),
        ("'between(1, 9)'}", "0.0", NOISE, True),
        ("'between(1, 9)'}", "0 if xs > 1 else 0.5", f"{NOISE} if xs > 1 else 0.5", True),
        ("'between(0, 2)'}", "__import__('math').cos(xs * 1.5707963267948966)", "1 - xs", True),
        ("'between(1, 9)'}", NOISE, "1e-9", False),
        ("'between(1, 9)'}", "xs", "xs + 1e-13", False),
        ("'between(1, 9)'}", "{xs / 10: 1}", "{xs * 0.1: 1}", True),
        ("'between(1, 9)'}, tolerance: 1e-3", "xs / 7", "round(xs / 7, 4)", True),
        ("'between(1, 9)'}, tolerance: 1e-3", "xs / 7000", "round(xs / 7000, 4)", False),
        ("'between(1, 9)'}, tolerance: {absolute: 0.001}", "xs / 7000", "round(xs / 7000, 4)", True),
    ],
)
def test_tiny_results_are_told_apart_and_noise_is_not(compared, keys, solution, attempt, is_right):
    assert (compared(f"arguments: {{xs: {keys}", solution, attempt) == ()) is is_right


@pytest.mark.parametrize(
    "written",
    [
        *("int", "float", "text('ab', 1, 3)", "tuple[bool, between(5, 40)]", "None | list[bool]", "sorted[int]"),
        *("set[between(0, 4)]", "dict[between(0, 2), bool]", "list[list[bool], 1, 2]"),
    ],
)
def test_a_listed_type_has_each_value_once_that_can_be_drawn(written):
    declared, chance = Declarations(SimpleNamespace(types={})).read(written, "arguments"), random.Random(0)
    listed = declared.all_values(3, 1000)
    assert all(declared.contains(value) and listed.count(value) == 1 for value in listed)
    drawn = [declared.draw(chance, DrawLimits(size % 4)) for size in range(200)]
    assert all(value in listed and declared.contains(declared.mutated(value, chance, DrawLimits(3))) for value in drawn)
    with pytest.raises(TooManyValues):
        declared.all_values(3, len(listed) - 1)


PAIR = "arguments: {xs: 'tuple[between(1, 60), between(1, 60)]'}"


@pytest.mark.parametrize(
    ("keys", "solution", "attempt", "query"),
    [
        (PAIR, "sum(xs)", "sum(xs) + (xs == (47, 31))", "f((47, 31))"),
        (f"{PAIR}, precondition: 'xs[0] * xs[1] == 1457'", "sum(xs)", "sum(xs) + (xs[0] > xs[1])", "f((47, 31))"),
        ("arguments: {xs: 'between(0, 1000000)'}", "xs >= 65536", "xs > 65536", "f(65536)"),
        (LIST, "len(xs)", "len(xs) + (xs[:2] == [4, 1])", "f([4, 1])"),
    ],
)
def test_a_slip_on_few_inputs_is_found_unless_further_cases_are_off(compared, keys, solution, attempt, query):
    assert [finding.query for finding in compared(keys, solution, attempt)] == [query]
    if "precondition" not in keys:
        assert compared(f"{keys}, cases: 0", solution, attempt) == ()


def test_a_rare_path_of_the_solution_is_reached(one_problem):
    solution = """\
def f(a, b, c, d):
    if a == 7:
        if b == -7:
            if c == d + 11:
                return 1
    return 0
"""
    built = one_problem("check: function, function: f, arguments: {a: int, b: int, c: int, d: int}", solution)
    assert built.kinds("def f(a, b, c, d): return 0") == ["wrong_answer"]


def test_the_author_can_ask_for_more_inputs(one_problem):
    built = one_problem(f"check: function, function: f, {LIST}, cases: 7000", "f = len")
    assert built.problem("f = len").cases == 8000


def test_a_further_input_on_which_the_solution_fails_is_left_out(one_problem):
    built = one_problem(f"check: function, function: f, {PAIR}", "f = lambda xs: xs[0] / (xs != (47, 31))")
    [warning] = built.plan.problems["it"].warnings
    assert "`f((47, 31))`" in warning
    assert built.kinds("f = lambda xs: xs[0]") == []
