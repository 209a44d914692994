"""The arithmetic of `credit: cases`."""

from hypothesis import given
from hypothesis import strategies as st

from grader.checks._credit import MOST, CaseScore, Tally


def credit(expected, given_):
    """Each constant is a stub."""
    cases = [CaseScore(int(right == own), frozenset([right])) for right, own in zip(expected, given_, strict=True)]
    return Tally(cases, "cases").earned().credit


answers = st.lists(st.integers(0, 4), min_size=2, max_size=40).filter(lambda values: len(set(values)) > 1)


@given(answers, st.integers(0, 5))
def test_no_constant_earns_anything(expected, constant):
    assert credit(expected, [constant] * len(expected)) == 0


@given(answers, st.data())
def test_mending_a_case_never_lowers_the_credit(expected, data):
    own = data.draw(st.lists(st.integers(0, 4), min_size=len(expected), max_size=len(expected)))
    place = data.draw(st.integers(0, len(expected) - 1))
    mended = [*own[:place], expected[place], *own[place + 1 :]]
    assert 0 <= credit(expected, own) <= credit(expected, mended) <= MOST


@given(answers, st.data())
def test_one_miss_earns_at_least_half_unless_a_constant_does_as_well(expected, data):
    place = data.draw(st.integers(0, len(expected) - 1))
    others = expected[:place] + expected[place + 1 :]
    earned = credit(expected, [*expected[:place], None, *expected[place + 1 :]])
    assert earned == 0 if len(set(others)) == 1 and expected[place] not in others else 0.5 <= earned <= MOST


def test_yes_and_no_weigh_alike_however_rare_one_is():
    expected = [True] * 10 + [False] * 990
    assert credit(expected, [True] * 5 + [False] * 995) == 0.4
    assert credit(expected, [True] * 505 + [False] * 495) == 0.4


def test_the_line_gives_the_numbers():
    cases = [CaseScore(1, frozenset("a"))] * 20 + [CaseScore(1)] * 60 + [CaseScore(0, is_untried=True)] * 20
    assert Tally([*cases, CaseScore(None)], "inputs").earned() == (
        0.6,
        "Right on 80 of 100 inputs (20 could not be run to the end); a stub is right on 20. "
        "That is 75% of the way from a stub to a faultless program, so it earns 75% × 80% = 60%.",
    )
