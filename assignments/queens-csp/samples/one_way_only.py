# expect: models failed_test
# expect: forward_check wrong_answer
# expect: ac3 wrong_answer
from model import CSP


def colouring(regions, borders, colours):
    neighbors = {x: [y for first, y in borders if first == x] for x in regions}
    return CSP(regions, {x: list(colours) for x in regions}, neighbors, lambda A, a, B, b: a != b)


def forward_check(csp, variable, value):
    csp.domains[variable] = [value]
    for other in csp.neighbors[variable]:
        csp.domains[other] = [b for b in csp.domains[other] if csp.constraints(variable, b, other, value)]
    return csp.domains


def ac3(csp):
    arcs = [(x, y) for x in csp.variables for y in csp.neighbors[x]]
    for x, y in arcs:
        kept = [a for a in csp.domains[x] if any(csp.constraints(x, a, y, b) for b in csp.domains[y])]
        if len(kept) < len(csp.domains[x]):
            csp.domains[x] = kept
            arcs += [(x, z) for z in csp.neighbors[x] if z != y]
    return csp.domains
