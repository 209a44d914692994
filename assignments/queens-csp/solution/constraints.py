from model import CSP


def queens(n):
    columns = list(range(n))
    return CSP(
        variables=columns,
        domains={column: list(range(n)) for column in columns},
        neighbors={column: [other for other in columns if other != column] for column in columns},
        constraints=lambda A, a, B, b: a != b and abs(a - b) != abs(A - B),
    )


def colouring(regions, borders, colours):
    neighbors = {region: [] for region in regions}
    for x, y in borders:
        neighbors[x].append(y)
        neighbors[y].append(x)
    return CSP(list(regions), {region: list(colours) for region in regions}, neighbors, lambda A, a, B, b: a != b)


def pruned(csp, domains, x, a):
    kept = {y: [b for b in domains[y] if csp.constraints(x, a, y, b)] for y in csp.neighbors[x]}
    return {**domains, **kept, x: [a]}


def forward_check(csp, variable, value):
    return pruned(csp, csp.domains, variable, value)


def ac3(csp):
    domains = dict(csp.domains)
    arcs = [(x, y) for x in csp.variables for y in csp.neighbors[x]]
    while arcs:
        x, y = arcs.pop()
        kept = [a for a in domains[x] if any(csp.constraints(x, a, y, b) for b in domains[y])]
        if kept != domains[x]:
            domains[x] = kept
            arcs += [(z, x) for z in csp.neighbors[x]]
    return domains


def solve(csp):
    def extend(domains, chosen):
        open_ = [x for x in csp.variables if x not in chosen]
        if not open_:
            return chosen
        x = min(open_, key=lambda variable: len(domains[variable]))
        for a in domains[x]:
            if solution := extend(pruned(csp, domains, x, a), {**chosen, x: a}):
                return solution
        return None

    return extend(csp.domains, {})
