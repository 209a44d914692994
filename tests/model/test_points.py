from decimal import ROUND_HALF_UP, Decimal

import pytest

from grader.model.points import number, rounded


@pytest.mark.parametrize(
    ("value", "shown"),
    [(71.625, "71.63"), (2.675, "2.68"), (0.1 + 0.2, "0.3"), (100, "100"), (-0.001, "0"), (-1.005, "-1.01")],
)
def test_a_number_is_shown_as_on_paper(value, shown):
    assert number(value) == shown


def test_every_thousandth_rounds_as_its_decimal_does():
    for thousandths in range(20_000):
        exact = (Decimal(thousandths) / 1000).quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert rounded(thousandths / 1000) == float(exact)
