# expect: forward_check right
# expect: ac3 right
# expect: solve right
from copy import deepcopy


def revise(csp, x, y):
    lost = [a for a in csp.domains[x] if not any(csp.constraints(x, a, y, b) for b in csp.domains[y])]
    for a in lost:
        csp.domains[x].remove(a)
    return bool(lost)


def forward_check(csp, variable, value):
    csp.domains[variable] = [value]
    for neighbor in csp.neighbors[variable]:
        revise(csp, neighbor, variable)
    return {x: set(values) for x, values in csp.domains.items()}


def ac3(csp):
    while any([revise(csp, x, y) for x in csp.variables for y in csp.neighbors[x]]):
        if not all(csp.domains.values()):
            return None
    return csp.domains


def solve(csp):
    if ac3(csp) is None:
        return None
    for x in csp.variables:
        if len(csp.domains[x]) > 1:
            for a in csp.domains[x]:
                branch = deepcopy(csp)
                branch.domains[x] = [a]
                if solution := solve(branch):
                    return solution
            return None
    return {x: a for x, [a] in csp.domains.items()}
