# expect: models right
# expect: solve inefficient
from model import CSP


def different(A, a, B, b):
    return a != b


def colouring(regions, borders, colours):
    beside = {x: [y for y in regions if (x, y) in borders or (y, x) in borders] for x in regions}
    return CSP(regions, {x: colours[:] for x in regions}, beside, different)


def queens(n):
    csp = colouring(list(range(n)), [(i, j) for i in range(n) for j in range(i)], list(range(n)))
    csp.constraints = lambda A, a, B, b: a != b and A + a != B + b and A - a != B - b
    return csp


def solve(csp, chosen={}):
    if len(chosen) == len(csp.variables):
        return chosen
    x = csp.variables[len(chosen)]
    for a in csp.domains[x]:
        if all(csp.constraints(x, a, y, chosen[y]) for y in csp.neighbors[x] if y in chosen):
            if solution := solve(csp, {**chosen, x: a}):
                return solution
