"""`check: game`: right searches of every style pass, and each slip is shown on a small tree."""

from xml.etree import ElementTree

import pytest

from grader.model.errors import BadAssignment
from grader.render import pictures
from tests.fixtures.problems.game import AGENT
from tests.fixtures.python_checks import changed

MOVES = "state.getLegalActions(agent)"
NEW_BOUNDS_AT_THE_ROOT = changed(AGENT, "made + 1, alpha, beta)", "made + 1, alpha if made else -INF, beta)")

AIMA = """
def decide(state, game):
    me = game.to_move(state)

    def search(state, alpha, beta):
        if game.terminal_test(state):
            return game.utility(state, me), None
        is_mine, best = game.to_move(state) == me, None
        for move in game.actions(state):
            value = search(game.result(state, move), alpha, beta)[0]
            if is_mine and value > alpha:
                alpha, best = value, move
            if not is_mine:
                beta = min(beta, value)
            if alpha >= beta:
                break
        return alpha if is_mine else beta, best

    return search(state, -999, 999)[1]
"""
NIM = """
PLAYERS = ("first", "second")
def starts(): return [(9, "first")]
def player(state): return state[1]
def moves(state): return [(n, (state[0] - n, PLAYERS[state[1] == "first"])) for n in (1, 2, 3) if n <= state[0]]
def score(state): return 0 if state[0] else (1 if state[1] == "second" else -1)
"""


@pytest.fixture(scope="module")
def berkeley(one_problem):
    return one_problem("check: game, algorithm: alpha_beta, interface: berkeley, class: Agent", AGENT)


def drawn(finding):
    [picture] = [exhibit.picture for exhibit in finding.exhibits if exhibit.picture]
    return list(ElementTree.fromstring(pictures.draw(picture)).itertext())


@pytest.mark.parametrize(
    "edits",
    [
        ("alpha > beta", "alpha >= beta", MOVES, f"sorted({MOVES}, key=lambda _: random.random())"),
        (MOVES, f"sorted({MOVES}, key=lambda a: state.generateSuccessor(agent, a).getScore(), reverse=not agent)"),
        pytest.param(
            (
                "return self.search(state, 0, -INF, INF)[1]",
                "return [Agent(d + 1).search(state, 0, -INF, INF)[1] for d in range(self.depth)][-1]",
                *("state.isWin() or state.isLose()", "not state.getLegalActions()"),
                *("generateSuccessor", "generate_successor", "getAction", "get_action"),
            ),
            marks=pytest.mark.exhaustive,
        ),
    ],
    ids=["shuffled and pruning on ties", "sorted by score", "iterative deepening, in another edition's names"],
)
def test_any_order_of_moves_and_either_rule_for_ties_passes(berkeley, edits):
    assert berkeley.kinds(changed(AGENT, *edits)) == []


@pytest.mark.parametrize(
    "program",
    [
        changed(AGENT, "if alpha > beta", "if False"),
        pytest.param(changed(AGENT, "if alpha > beta", "if agent and alpha > beta"), marks=pytest.mark.exhaustive),
        pytest.param(
            changed(AGENT, "made + 1, alpha, beta)", "made + 1, *((-INF, beta) if agent else (alpha, INF)))"),
            marks=pytest.mark.exhaustive,
        ),
        pytest.param(NEW_BOUNDS_AT_THE_ROOT, marks=pytest.mark.exhaustive),
    ],
    ids=["no cuts", "cuts of one side", "no deep cuts", "new bounds at the root"],
)
def test_too_little_pruning_is_shown_on_a_small_tree(berkeley, reproduce, program):
    [finding] = berkeley.problem(program).findings
    assert finding.kind == "inefficient"
    assert "searched without need" in drawn(finding)
    assert len(reproduce(finding, AGENT).splitlines()) < len(reproduce(finding, program).splitlines()) <= 6


@pytest.mark.exhaustive
def test_the_author_may_allow_new_bounds_at_the_root(one_problem):
    keys = "check: game, algorithm: alpha_beta, interface: berkeley, class: Agent, agents: [2], pruning: below_root"
    assert one_problem(keys, AGENT).kinds(NEW_BOUNDS_AT_THE_ROOT) == []


def test_the_final_scores_of_a_watched_tree_are_not_in_the_sandbox(berkeley):
    peeking = changed(AGENT, "state.getScore()", "state._score", "if alpha > beta", "if False")
    assert berkeley.kinds(peeking) == ["not_optimal"]


@pytest.mark.parametrize(
    ("edits", "kind", "query", "hint"),
    [
        (("else -INF, None", "else 0, None"), "wrong_answer", "of 2 states, with 2 agents", "`None`"),
        (("self.depth * state.getNumAgents()", "self.depth * 2"), "not_optimal", "with 3 agents", "3 agents"),
        (("self.depth * state", "(self.depth + 1) * state"), "not_optimal", "of 5 states", "past the depth limit"),
        (("INF)[1]", "INF)"), "wrong_answer", "of 2 states", "Return it alone"),
        (("generateSuccessor(agent,", "generateSuccessor(min(agent, 1),"), "error", "with 3 agents", ""),
    ],
)
def test_a_slip_is_shrunk_and_reproduced(berkeley, reproduce, edits, kind, query, hint):
    program = changed(AGENT, *edits)
    finding = berkeley.problem(program).findings[0]
    assert finding.kind == kind
    assert query in finding.query
    assert hint in (finding.hint or "")
    printed = reproduce(finding, program)
    assert "turn of agent 2" in printed if kind == "error" else finding.actual.startswith(printed)


def test_aimas_fourth_edition_needs_no_adapter(one_problem, reproduce):
    program = changed(
        AIMA,
        *("(state, game)", "(game, state)", "game.to_move(state)", "state.to_move"),
        *("terminal_test", "is_terminal", "999)[1]", "999)"),
    )
    keys = "interface: aima, function: decide, arguments: [game, state], returns: value_and_move, sides: both"
    built = one_problem(f"check: game, algorithm: alpha_beta, {keys}", program)
    assert built.kinds(program) == []
    wrong = changed(program, "utility(state, me)", "utility(state, 'MAX')")
    finding = built.problem(wrong).findings[0]
    assert "(for MIN)" in finding.expected
    assert finding.actual.startswith(reproduce(finding, wrong))


def test_nested_lists_can_be_full_binary_trees(one_problem, reproduce):
    program = """
def value(tree, depth, is_max):
    if depth == 0:
        return tree
    left, right = (value(half, depth - 1, not is_max) for half in tree)
    return max(left, right) if is_max else min(left, right)
"""
    keys = "function: value, arguments: [state, depth, maximizing], returns: value, branching: [2, 2], ragged: false"
    built = one_problem(f"check: game, algorithm: minimax, interface: plain, {keys}", program)
    assert built.kinds(program) == []
    wrong = changed(program, "min(left, right)", "left")
    [finding] = built.problem(wrong).findings
    assert (finding.query, finding.expected, finding.actual) == ("value([1, 0], 1, False)", "0", "1")
    assert reproduce(finding, wrong) == "1"


def test_an_authors_game_is_asked_from_both_sides_and_pruning_is_still_watched(one_problem, reproduce):
    keys = "check: game, algorithm: alpha_beta, interface: aima, function: decide, game: nim.py"
    built = one_problem(keys, AIMA, {"nim.py": NIM})
    assert built.kinds(AIMA) == []
    assert built.kinds(changed(AIMA, "if alpha >= beta", "if False")) == ["inefficient"]
    wrong = changed(AIMA, "utility(state, me)", "utility(state, 'first')")
    [finding] = built.problem(wrong).findings
    assert (finding.query, reproduce(finding, wrong)) == ("decide((2, 'second'), game)", "1")
    assert {"a best move", "yours"} <= set(drawn(finding))


def test_an_endless_game_is_searched_from_its_starts_through_an_adapter(one_problem):
    files = {
        "walk.py": """
            PLAYERS = ("<b>", "&")
            def starts(): return [(n, 0) for n in range(1, 30)]
            def player(state): return PLAYERS[state[1] % 2]
            def moves(state): return [(f"<{n}>", (state[0] * 3 + n, state[1] + 1)) for n in range(3)]
            def score(state): return state[0] ** 2 % 101 / 10
        """,
        "glue.py": """
            from work import Searcher

            def best(state, game, depth):
                return Searcher(game).best(state, depth - 1)
        """,
    }
    program = """
class Searcher:
    def __init__(self, game):
        self.game = game

    def worth(self, state, move, left):
        state = self.game.result(state, move)
        if left == 0:
            return self.game.evaluate(state)
        values = [self.worth(state, move, left - 1) for move in self.game.actions(state)]
        return sum(value / len(values) for value in values) if state[1] % 2 else max(values)

    def best(self, state, left):
        return max(self.game.actions(state), key=lambda move: self.worth(state, move, left))
"""
    keys = "interface: aima, function: best, adapter: glue.py, game: walk.py, depth: moves, depths: [1, 3]"
    built = one_problem(f"check: game, algorithm: expectimax, {keys}", program, files)
    assert built.kinds(program) == []
    [finding] = built.problem(changed(program, "sum(value / len(values) for value in values)", "min(values)")).findings
    assert {"<0>", "takes the mean"} <= set(drawn(finding))


def test_a_stub_earns_nothing_and_minimax_earns_half_of_alpha_beta(one_problem):
    built = one_problem("check: game, algorithm: alpha_beta, interface: aima, function: decide, credit: cases", AIMA)
    assert built.problem("def decide(state, game): return game.actions(state)[-1]").score == 0
    assert built.problem(changed(AIMA, "if alpha >= beta", "if False")).score == 0.5


@pytest.mark.parametrize(
    ("keys", "game", "words"),
    [
        ("algorithm: minimax, interface: aima", "", "either `function` or `class`"),
        ("function: f, algorithm: alpha_beta, interface: plain", "", "pruning cannot be seen"),
        ("function: f, algorithm: minimax, interface: aima, pruning: required", "", "needs `algorithm: alpha_beta`"),
        ("function: f, algorithm: minimax, interface: plain, depth: moves", "", "take no `depth`"),
        ("function: f, algorithm: minimax, interface: plain, arguments: [state, game]", "", "needs `interface: aima`"),
        ("function: f, algorithm: minimax, interface: aima, depths: [2]", "", "`depths` needs"),
        ("class: A, algorithm: alpha_beta, interface: berkeley, agents: [2], depths: [1]", "", "3 to 13 moves"),
        ("class: A, algorithm: minimax, interface: berkeley, branching: [3, 3]", "", "too large"),
        ("function: f, algorithm: minimax, interface: aima, game: gone.py", "", "no file `gone.py`"),
        ("function: f, algorithm: minimax, interface: aima, game: nim.py", "PLAYERS = 'ab'", "not in PLAYERS"),
        ("function: f, algorithm: minimax, interface: aima, game: nim.py", "score = str", "finite numbers"),
        ("function: f, algorithm: minimax, interface: aima, game: nim.py", "moves = lambda s: [(0, s)]", "Set `depth`"),
    ],
)
def test_an_authors_mistake_is_named(one_problem, keys, game, words):
    with pytest.raises(BadAssignment, match=words):
        one_problem(f"check: game, {keys}", files={"nim.py": NIM + game})
