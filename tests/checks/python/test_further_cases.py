"""Which numbers in a program may be limits."""

import pytest

from grader.checks.python._shared.further_cases import numbers_in


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("while n < 10_000 and m < 500:", {10_000, 500}),
        ("MOST = 10 ** 4, 1e3, 1 << 12, 5*100", {10_000, 1000, 4096, 500}),
        ("x100 = 0.125  # since 1999\n'''\n2000\n'''\nprint('3000')", set()),
        ("sys.setrecursionlimit(5000)\nif __name__ == '__main__':\n    run(7)\n\n    run(8)\nMOST = 9", {9}),
    ],
)
def test_numbers(text, numbers):
    assert numbers_in(text) == numbers
