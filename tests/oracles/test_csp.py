"""Constraint problems, against brute force and against values that were computed by other means."""

import math
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.oracles import binomial
from grader.oracles import csp as oracle

PROBLEMS = st.builds(
    oracle.random_binary,
    st.dictionaries(st.sampled_from("ABCD"), st.lists(st.integers(0, 2), min_size=1, unique=True), min_size=1),
    st.sampled_from([0.5, 1]),
    st.sampled_from([0.2, 0.4]),
    st.randoms(use_true_random=False),
)


def go_together(csp, x, a, y, b):
    return (x, a, y, b) not in csp.forbidden and (y, b, x, a) not in csp.forbidden


@given(PROBLEMS)
def test_solutions_are_those_of_brute_force(csp):
    domains = dict(csp.domains)
    expected = [
        values
        for values in product(*domains.values())
        if all(go_together(csp, *p, *q) for p, q in combinations(zip(domains, values, strict=True), 2))
    ]
    assert sorted(tuple(solution.values()) for solution in oracle.solutions(csp)) == sorted(expected)


@given(PROBLEMS)
def test_the_closure_is_the_union_of_all_arc_consistent_domains(csp):
    domains = dict(csp.domains)
    subsets = [[part for n in (1, 2, 3) for part in combinations(values, n)] for values in domains.values()]
    union = {variable: set() for variable in domains}
    for parts in product(*subsets):
        kept = dict(zip(domains, parts, strict=True))
        arcs = product(domains, domains)
        if all(any(go_together(csp, x, a, y, b) for b in kept[y]) for x, y in arcs for a in kept[x]):
            union = {variable: union[variable] | set(kept[variable]) for variable in domains}
    found = oracle.arc_consistent(csp)
    assert {x: set(values) for x, values in found.items()} == union if all(union.values()) else [] in found.values()


@given(PROBLEMS)
def test_forward_checking_keeps_what_each_pair_allows(csp):
    (x, (a, *_)), *others = csp.domains
    expected = {y: sorted(s[y] for s in oracle.solutions(csp.within({x: [a], y: values}))) for y, values in others}
    assert {y: sorted(values) for y, values in oracle.forward_check(csp, x, a).items()} == {x: [a], **expected}


@pytest.mark.parametrize(
    ("size", "rows", "forward", "closure"),
    [
        (4, [0], "0 23 13 12", None),
        (4, [1], "1 3 02 023", "1 3 0 2"),
        (6, [0], "0 2345 1345 1245 1235 1234", "0 2345 1345 1245 1235 1234"),
        (6, [1], "1 345 0245 0235 0234 02345", "1 345 025 0235 0234 02345"),
        (6, [1, 3], "1 3 05 02 24 0245", "1 3 5 0 2 4"),
        (6, [1, 4], "1 4 02 035 023 235", None),
    ],
)
def test_known_propagation_on_queens(size, rows, forward, closure):
    def written(domains):
        return " ".join("".join(map(str, values)) for values in domains.values()) if all(domains.values()) else None

    csp = oracle.queens(size)
    for column, row in enumerate(rows):
        csp = csp.within(oracle.forward_check(csp, column, row))
    assert (written(dict(csp.domains)), written(oracle.arc_consistent(csp))) == (forward, closure)


def test_known_numbers_of_solutions():
    def count(csp):
        return len(list(oracle.solutions(csp)))

    assert [count(oracle.queens(size)) for size in range(1, 11)] == [1, 0, 0, 2, 10, 4, 40, 92, 352, 724]
    maps = (oracle.colouring(oracle.AUSTRALIA, oracle.AUSTRALIAS_BORDERS, colours) for colours in ("rgb", "rg"))
    assert list(map(count, maps)) == [18, 0]


@pytest.mark.parametrize(("trials", "rate"), [(100, "2/5"), (200, "19/20"), (600, "1/2")])
def test_a_pass_mark_is_the_highest_that_keeps_the_risk(trials, rate):
    rate = Fraction(rate)

    def below(mark):
        return sum(math.comb(trials, k) * rate**k * (1 - rate) ** (trials - k) for k in range(mark))

    mark = binomial.fewest_successes(trials, float(rate))
    assert below(mark) <= binomial.RISK < below(mark + 1)


def test_the_known_range_for_monty_hall():
    outside = sum(binomial.probability(10_000, wins, 2 / 3) for wins in range(10_001) if not 6367 <= wins <= 6966)
    assert outside == pytest.approx(2e-10, rel=0.2)
