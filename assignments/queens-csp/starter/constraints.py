from model import AUSTRALIA, BORDERS, CSP


def queens(n) -> CSP:
    raise NotImplementedError


def colouring(regions, borders, colours) -> CSP:
    raise NotImplementedError


def forward_check(csp, variable, value):
    """All the domains, as a dict."""
    raise NotImplementedError


def ac3(csp):
    """All the domains, as a dict."""
    raise NotImplementedError


def solve(csp):
    """A dict from variables to values, or None."""
    raise NotImplementedError


if __name__ == "__main__":
    print(forward_check(queens(4), 0, 1))
    print(solve(colouring(AUSTRALIA, BORDERS, ["red", "green", "blue"])))
