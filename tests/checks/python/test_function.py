"""Any function, against the solution, on inputs made from declared types."""

import random
from types import SimpleNamespace

import pytest

from grader.checks.python.function.declarations import Declarations
from grader.checks.python.function.types import Room
from grader.checks.python.function.values import same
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
    values = [declared.draw(chance, Room(size % 9)) for size in range(90)]
    assert all(map(declared.holds, values))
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
    assert same(expected, actual) is is_same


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
