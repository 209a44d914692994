"""A student's own states, walked beside the solution's, and a heuristic on them."""

import pytest

from grader.model.errors import BadAssignment
from tests.fixtures.python_checks import changed

PROBLEMS = "class: Visits, interface: berkeley, inputs: 'cases.py:rings', cases: 4"
FORMULATION = f"check: formulation, {PROBLEMS}"
HEURISTIC = f"check: heuristic, function: estimate, require: consistent, tiers: [0.1, 0.4], points: 2, {PROBLEMS}"
RINGS = {"cases.py": "def rings(random, size):\n    return 5 + size, random.sample(range(1, 5 + size), 3)"}
SOLUTION = """\
class Visits:
    def __init__(self, length, shops):
        self.length, self.shops = length, shops
    def getStartState(self):
        return 0, frozenset(self.shops)
    def isGoalState(self, state):
        return not state[1]
    def getSuccessors(self, state):
        places = {"on": (state[0] + 1) % self.length, "back": (state[0] - 1) % self.length}
        return [((place, state[1] - {place}), action, 1) for action, place in places.items()]
def estimate(state, problem):
    return len(state[1])
"""
LISTS = """\
class Visits:
    def __init__(self, length, shops):
        self.length, self.shops = length, shops
    def getStartState(self):
        return [0, []]
    def isGoalState(self, state):
        return len(state[1]) == len(self.shops)
    def getSuccessors(self, state):
        for action, step in ("back", -1), ("on", 1):
            place, seen = (state[0] + step) % self.length, list(state[1])
            if place in self.shops and place not in seen:
                seen.append(place)
            yield [place, seen], action, 1
def estimate(state, problem):
    return len(problem.shops) - len(state[1])
"""
OBJECTS = """\
class State:
    def __init__(self, *parts):
        self.parts = parts
    def __getitem__(self, index):
        return self.parts[index]
"""
AS_OBJECTS = (
    "[0, []]",
    "State(0, [])",
    "[place, seen]",
    "State(place, seen)",
    "class Visits",
    f"{OBJECTS}class Visits",
)


@pytest.fixture
def formulation(one_problem):
    return one_problem(FORMULATION, SOLUTION, RINGS)


@pytest.fixture
def heuristic(one_problem):
    return one_problem(HEURISTIC, SOLUTION, RINGS)


@pytest.mark.parametrize(
    "edits",
    [
        (),
        AS_OBJECTS,
        (" and place not in seen", "", "len(state[1]) ==", "len(set(state[1])) =="),
        ("[0, []]", "[0, [], ()]", "[place, seen]", "[place, seen, (*state[2], action)]"),
    ],
    ids=["lists", "objects", "every visit", "the whole way"],
)
def test_a_state_may_be_anything(formulation, edits):
    assert formulation.kinds(changed(LISTS, *edits)) == []


@pytest.mark.parametrize(
    ("edits", "said", "printed"),
    [
        ((" and place not in seen", ""), "accepts a state that is not a goal", "True"),
        (("== len(self.shops)", "> len(self.shops)"), "rejects a goal", "False"),
        (('("back", -1), ("on", 1)', '[("on", 1)]'), "leaves out a move", "'on', 1)]"),
        (('("on", 1)', '("on", 1), ("stay", 0)'), "do not allow", "'stay', 1)]"),
        (("action, 1", "action, step"), "wrong cost", "'on', 1)]"),
        (("seen.append(place)", "seen.append(place // (2 - len(seen)))"), "ZeroDivisionError", "by zero"),
        (("seen], action, 1", "seen], action"), "not (successor, action, cost)", "'on')]"),
    ],
)
def test_a_slip_is_shown_with_the_moves_that_lead_to_it(formulation, reproduce, edits, said, printed):
    text = changed(LISTS, *edits)
    problem = formulation.problem(text)
    assert problem.score == 0
    assert said in problem.findings[0].message
    assert "after(" in problem.findings[0].exhibits[-1].text
    assert reproduce(problem.findings[0], text).endswith(printed)


def test_progress_that_is_kept_in_the_problem(formulation, reproduce):
    text = changed(
        LISTS,
        *("length, shops\n", "length, shops\n        self.seen = set()\n"),
        *("return len(state[1])", "self.seen |= {state[0]} & set(self.shops)\n        return len(self.seen)"),
    )
    finding = formulation.problem(text).findings[0]
    assert "kept in the problem" in finding.hint
    assert " True" in reproduce(finding, text)


def test_states_that_are_equal_although_they_differ(formulation, reproduce):
    equality = "    __hash__ = lambda self: self[0]\n    __eq__ = lambda self, other: self[0] == other[0]\nclass Visits"
    text = changed(LISTS, *AS_OBJECTS, "class Visits", equality)
    finding = formulation.problem(text).findings[0]
    assert "the same state for two situations" in finding.message
    assert reproduce(finding, text).endswith("True")


def test_stubs_and_missing_names(formulation, heuristic):
    assert formulation.problem(changed(LISTS, '("back", -1), ("on", 1)', "()")).score == 0
    assert "`Visits`" in heuristic.problem("def estimate(state, problem): return 0").findings[0].message
    assert "`estimate`" in heuristic.problem(changed(LISTS, "def estimate", "def other")).findings[0].message


@pytest.mark.parametrize(
    ("estimate", "kinds", "score"),
    [
        ("left", [], 2),
        ("left / 2", ["too_weak"], 1),
        ("0", ["too_weak"], 0),
        ("left + (left == 1)", ["not_admissible"], 0),
        ("left * (state[0] > 0)", ["not_consistent"], 0),
        ("None", ["wrong_answer"], 0),
        ("problem.__dict__.setdefault(str(state[0]), left)", ["not_admissible"], 0),
    ],
)
def test_a_heuristic_is_judged_on_the_students_states(heuristic, reproduce, estimate, kinds, score):
    text = changed(LISTS, "return len(problem", "left = len(problem") + f"    return {estimate}"
    problem = heuristic.problem(text)
    assert ([finding.kind for finding in problem.findings][:1], problem.score) == (kinds, score)
    for finding in problem.findings:
        assert f" {finding.actual}" in reproduce(finding, text)


def test_a_heuristic_is_not_blamed_for_the_goal_test_but_needs_the_moves(heuristic):
    assert heuristic.kinds(changed(LISTS, "== len(self.shops)", "> 0")) == []
    finding = heuristic.problem(changed(LISTS, '("back", -1), ("on", 1)', "()")).findings[0]
    assert "cannot be judged, since `getSuccessors` leaves out a move" in finding.message
    assert finding.hint is None


JUGS = """\
class Jugs:
    def __init__(self, big, small, wanted):
        self.sizes, self.wanted, self.initial = (big, small), wanted, (0, 0)
    def actions(self, state):
        (a, b), (big, small) = state, self.sizes
        left, right = min(b, big - a), min(a, small - b)
        return [(big, b), (a, small), (0, b), (a, 0), (a + left, b - left), (a - right, b + right)]
    def result(self, state, action):
        return action
    def goal_test(self, state):
        return self.wanted in state
    def h(self, node):
        return not self.goal_test(node.state)
"""
OWN_ACTIONS = "check: formulation, class: Jugs, actions: own, points: 2, examples: ['Jugs(5, 3, 4)', 'Jugs(4, 2, 1)']"


@pytest.mark.parametrize(
    ("edits", "kinds", "score"),
    [
        (
            (
                "return [(big",
                "return [[list(each)] for each in [(big",
                "right)]",
                "right)]]",
                "n action",
                "n action[0]",
            ),
            [],
            2,
        ),
        (("(0, b), (a, 0), ", ""), ["missing_answer"], 0),
        (("(0, b), ", "(0, b), (a // 2, b), "), ["wrong_answer"], 0),
        (("return not", "return 3 - 3 *"), ["not_admissible"], 1),
    ],
)
def test_with_own_actions_the_best_cost_is_compared(one_problem, reproduce, edits, kinds, score):
    text = changed(JUGS, *edits)
    problem = one_problem(OWN_ACTIONS, JUGS).problem(text)
    assert ([finding.kind for finding in problem.findings], problem.score) == (kinds, score)
    assert not any("Traceback" in reproduce(finding, text) for finding in problem.findings)


def test_the_snippet_holds_both_names_of_an_adapter(one_problem, reproduce):
    adapter = "import work\nfrom work import estimate\ndef Ring(length):\n    return work.Visits(length, [2])"
    keys = (
        "check: heuristic, adapter: glue.py, function: estimate, class: Ring, interface: berkeley, examples: [Ring(4)]"
    )
    text = changed(LISTS, "return len(problem", "return 1 + len(problem")
    [finding] = one_problem(keys, SOLUTION, {"glue.py": adapter}).problem(text).findings
    assert reproduce(finding, text) == "[2, [2]] 1"


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("check: formulation, class: Visits", "needs a `space`"),
        ("check: heuristic, function: estimate, examples: [Visits()]", "needs the `class`"),
        ("check: formulation, class: Visits, examples: ['Visits(4, [1])']", "`interface: aima`"),
        ("check: formulation, class: Visits, examples: ['Ring(4)']", "must be a call like"),
        ("check: formulation, class: Visits, interface: berkeley, examples: ['Visits(9000, [-1])']", "over 5,000"),
        ("check: formulation, class: Visits, interface: berkeley, examples: ['Visits(4, [7])']", "reaches no goal"),
    ],
)
def test_an_authors_mistake(one_problem, keys, said):
    with pytest.raises(BadAssignment, match=said):
        one_problem(keys, SOLUTION)


@pytest.mark.parametrize(
    ("parameters", "cell", "goal"),
    [("state, problem", "state", "problem.goal"), ("node, goal", "node.state", "goal")],
)
def test_a_heuristic_that_is_given_more_than_the_state(one_problem, reproduce, parameters, cell, goal):
    built = one_problem(f"check: heuristic, function: h, space: maze, sizes: [3], parameters: [{parameters}]")
    text = f"def h({parameters}):\n    return sum(abs(a - b) for a, b in zip({cell}, {goal}))"
    assert built.kinds(text) == []
    [finding] = built.problem(f"{text} * 2").findings
    assert (finding.kind, reproduce(finding, f"{text} * 2")) == ("not_admissible", "2")


def test_the_problem_knows_the_goals_of_a_space_with_several(one_problem):
    keys = "check: heuristic, function: h, space: queens_swap, sizes: [4], parameters: [state, problem], strength: 0.3"
    assert one_problem(keys).kinds("def h(state, problem): return not problem.isGoalState(state)") == []
