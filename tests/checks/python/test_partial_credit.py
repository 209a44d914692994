"""Under `credit: cases` a near-right program earns most of its points, and a stub none."""

import pytest

from tests.fixtures.python_checks import changed

BREADTH_FIRST = """\
def find(problem):
    frontier, seen = [(problem.getStartState(), [])], {problem.getStartState()}
    while frontier:
        state, path = frontier.pop(0)
        if problem.isGoalState(state):
            return path
        for to, action, _ in problem.getSuccessors(state):
            if to not in seen:
                seen.add(to)
                frontier.append((to, path + [action]))
"""
SEARCH = "check: search, function: find, interface: berkeley, guarantee: shortest, credit: cases"
EXPLORES_ALL = """\
def find(problem):
    paths = {problem.getStartState(): []}
    for state in (order := [problem.getStartState()]):
        for to, action, _ in problem.getSuccessors(state):
            if to not in paths:
                paths[to] = paths[state] + [action]
                order.append(to)
    return next((paths[state] for state in order if problem.isGoalState(state)), None)
"""


@pytest.mark.parametrize("constant", ["None", "[]"])
def test_a_search_that_finds_nothing_earns_nothing(one_problem, constant):
    assert one_problem(SEARCH).problem(f"def find(problem): return {constant}").score == 0


def test_a_search_that_misses_a_start_at_the_goal_earns_most(one_problem):
    problem = one_problem(SEARCH).problem(changed(BREADTH_FIRST, "return path", "return path or ['stay']"))
    assert 0.5 <= problem.score <= 0.8
    assert problem.scoring.startswith("Right on ")


def test_too_many_expansions_halve_the_score_with_a_fault_or_without(one_problem):
    built = one_problem(f"{SEARCH}, expansions: necessary")
    assert built.problem(EXPLORES_ALL).score == 0.5
    faulty = built.problem(changed(EXPLORES_ALL, "next((paths[state]", "next((paths[state] or ['stay']"))
    assert [finding.kind for finding in faulty.findings] == ["invalid_path", "inefficient"]
    assert 0.25 <= faulty.score <= 0.4


def test_forward_checking_that_prunes_nothing_earns_nothing(one_problem):
    built = one_problem("check: csp, function: prune, task: forward_check, credit: cases")
    assert built.problem("def prune(csp, variable, value): return {**csp.domains, variable: [value]}").score == 0


def test_an_estimate_earns_by_its_admissible_states_and_its_strength(one_problem):
    built = one_problem("check: heuristic, function: h, space: queens_swap, sizes: [5], tiers: [0.1, 1], credit: cases")
    unsolved = "any(abs(s[i] - s[j]) == j - i for j in range(5) for i in range(j))"
    assert built.problem(f"def h(s): return int({unsolved})").score == 0.5
    assert built.problem(f"def h(s): return 9 if s == (0, 1, 2, 3, 4) else int({unsolved})").score == 0.4
    assert built.problem(f"def h(s): return 1 // (s != (0, 1, 2, 3, 4)) * {unsolved}").score == 0.4
    assert built.problem("def h(s): return 1").score == 0


def test_a_local_search_that_never_solves_earns_nothing(one_problem):
    keys = "check: local_search, function: f, algorithm: min_conflicts, sizes: [4], success: 0.9, runs: 20, cases: 0"
    solver = """\
        from itertools import product
        def f(csp, steps):
            for values in product(*(csp.domains[x] for x in csp.variables)):
                own = dict(zip(csp.variables, values))
                if all(csp.constraints(x, own[x], y, own[y]) for x in own for y in csp.neighbors[x]):
                    return own
        """
    built = one_problem(f"{keys}, credit: cases", solver)
    assert built.problem("def f(csp, steps): return None").score == 0
    assert (
        built.problem(changed(solver, "for values", "assert len(csp.variables) > 2\n            for values")).score
        >= 0.5
    )


SORT = "check: function, function: f, arguments: {items: 'list[int]'}, cases: 0, credit: cases"
SORTS = "def f(items):\n    return sorted(items)\n"


@pytest.mark.parametrize("body", ["return items", "return []", "pass", "raise ValueError", "return f(items)"])
def test_a_stub_of_a_function_earns_nothing(one_problem, body):
    assert one_problem(SORT, SORTS).problem(f"def f(items): {body}").score == 0


@pytest.mark.parametrize("slip", ["while not items: items = []", "while not items: pass", "items[0]"])
def test_the_cases_after_a_loop_or_an_exception_count(one_problem, slip):
    problem = one_problem(SORT, SORTS).problem(changed(SORTS, "return", f"{slip}\n    return"))
    assert 0.75 <= problem.score <= 0.8
    assert problem.scoring.startswith("Right on 999 of 1,000 inputs")


def test_a_loop_inside_a_library_is_charged_its_time_so_that_few_more_cases_are_tried(one_problem):
    problem = one_problem(SORT, SORTS).problem("import itertools\ndef f(items): return sum(itertools.count())")
    assert (problem.score, problem.cases) == (0, 5)


def test_many_exceptions_do_not_cut_the_count_short(one_problem):
    problem = one_problem(SORT, SORTS).problem(changed(SORTS, "return", "assert len(items) != 4\n    return"))
    assert 0.6 <= problem.score < 0.75
    assert problem.cases == 1000


def test_a_constant_that_valid_often_accepts_earns_nothing(one_problem):
    keys = "check: function, function: f, arguments: {n: 'between(0, 99)'}, valid: result >= n, credit: cases"
    built = one_problem(keys, "def f(n): return n + 1")
    assert built.problem("def f(n): return 90").score == 0


def test_without_the_key_a_fault_costs_everything(one_problem):
    problem = one_problem(changed(SORT, ", credit: cases", ""), SORTS).problem(
        "def f(items): return sorted(items) or 0"
    )
    assert (problem.score, problem.scoring) == (0, None)
