from constraints import colouring, queens
from model import AUSTRALIA, BORDERS


def solutions(csp):
    found = [{}]
    for x in csp.variables:
        found = [
            {**chosen, x: a}
            for chosen in found
            for a in csp.domains[x]
            if all(csp.constraints(x, a, y, chosen[y]) for y in csp.neighbors[x] if y in chosen)
        ]
    return found


def has_separate_domains(csp):
    return len({id(values) for values in csp.domains.values()}) == len(csp.variables)


class TestQueens:
    def test_columns_and_rows(self):
        csp = queens(4)
        assert sorted(csp.variables) == [0, 1, 2, 3]
        assert [sorted(csp.domains[column]) for column in range(4)] == [[0, 1, 2, 3]] * 4
        assert sorted(csp.neighbors[1]) == [0, 2, 3]
        assert has_separate_domains(csp)

    def test_attacks_go_both_ways(self):
        allows = queens(5).constraints
        assert [row for row in range(5) if allows(0, 2, 2, row)] == [1, 3]
        assert [row for row in range(5) if allows(2, row, 0, 2)] == [1, 3]

    def test_numbers_of_solutions(self):
        assert [len(solutions(queens(n))) for n in range(1, 8)] == [1, 0, 0, 2, 10, 4, 40]


class TestColouring:
    def test_borders_go_both_ways(self):
        csp = colouring(["A", "B", "C"], [("A", "B")], ["red", "blue"])
        assert csp.neighbors == {"A": ["B"], "B": ["A"], "C": []}
        assert has_separate_domains(csp)

    def test_australia(self):
        assert len(solutions(colouring(AUSTRALIA, BORDERS, ["red", "green", "blue"]))) == 18
        assert solutions(colouring(AUSTRALIA, BORDERS, ["red", "green"])) == []
