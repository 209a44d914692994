"""Boards, maps, pegs, trees and plots: what they show, and that no student's value breaks them."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.report import Picture
from grader.render import pictures
from grader.render.pictures import _svg as svg


def drawn(shape, **data):
    markup = pictures.draw(Picture(shape=shape, data=data))
    return ElementTree.fromstring(markup) if markup else None


def term(name, *args):
    return {"name": name, "args": list(args)}


def pairs(text):
    return [term("-", *pair.split("-")) for pair in text.split()]


def words(picture):
    return [text.text for text in picture.iter("text")]


def test_a_board_marks_only_the_queens_that_attack():
    board = drawn("board", term=[1, 4, 3, None])
    assert [queen.get("fill") for queen in board.iter("path")] == [svg.FAULT] * 3
    assert len(board.findall("line")) == 2
    safe = drawn("board", term=[2, 4, 1, 3])
    assert [queen.get("fill") for queen in safe.iter("path")] == [svg.INK] * 4


@pytest.mark.parametrize("value", [[], "rows", [0, 1], [1, "a"], [1] * 100, [10**30], [1.5]])
def test_what_is_not_a_board_is_not_drawn(value):
    assert drawn("board", term=value) is None


@pytest.mark.parametrize("colouring", ["p-red q-blue r-blue", "p-1 q-2 r-2"])
@pytest.mark.parametrize("chosen", [0, 1])
def test_a_map_finds_its_clash_whichever_argument_is_drawn(colouring, chosen):
    arguments = [pairs("p-q q-r"), pairs(colouring)]
    picture = drawn("map", term=arguments[chosen], goal=term("colouring", *arguments))
    assert picture.get("aria-label") == "A map of p, q, r. q and r clash."


def test_borders_alone_make_a_map():
    assert words(drawn("map", term=pairs("p-q q-r"))) == ["p", "q", "r"]


@pytest.mark.parametrize(
    ("moves", "caption"),
    [
        ("left centre,left right,centre right", "After 3 moves."),
        ("left right,left right", "Move 2 puts the red disk on a smaller one."),
        ("centre right", "Move 1 takes a disk from an empty peg."),
    ],
)
def test_pegs_replay_the_printed_moves(moves, caption):
    text = "".join("Move top disk from {} to {}\n".format(*move.split()) for move in moves.split(","))
    picture = drawn("pegs", query=term("move", 2, "left", "right", "centre"), text=text)
    assert words(picture) == [caption, "left", "centre", "right"]


def test_pegs_replay_a_list_of_moves():
    moves = pairs("left-right left-right")
    picture = drawn("pegs", term=moves, goal=term("moves", 2, "left", "right", "centre", moves))
    assert words(picture)[0] == "Move 2 puts the red disk on a smaller one."


TOWER = [term("on", "a", "floor"), term("on", "b", "floor"), term("on", "c", "a")]


@pytest.mark.parametrize(
    ("moves", "description"),
    [
        ("c-floor b-c a-b", "Blocks: c under b under a."),
        ("c-floor b-a a-c", "Blocks: a under b; c. Move 3: a is not clear."),
        ("b-a", "Blocks: a under c; b. Move 1: a is not clear."),
        ("b-b", "Blocks: a under c; b. Move 1: b cannot go on itself."),
        ("", "Blocks: a under c; b."),
    ],
)
def test_blocks_replay_a_plan_up_to_its_illegal_move(moves, description):
    plan = [term("move", *move["args"]) for move in pairs(moves)]
    assert drawn("blocks", term=plan, goal=term("plan", TOWER, [], plan)).get("aria-label") == description


def test_a_state_is_drawn_only_if_it_can_stand():
    assert words(drawn("blocks", term=TOWER)) == ["a", "c", "b"]
    assert drawn("blocks", term=[term("on", "a", "b"), term("on", "b", "a")]) is None
    assert drawn("blocks", term=[*TOWER, term("on", "d", "a")]) is None


def test_a_proof_marks_its_wrong_node_and_keeps_text_as_text():
    leaf = {"label": "<b>&", "mark": "wrong", "children": []}
    picture = drawn("tree", tree={"label": "root", "mark": None, "children": [leaf]})
    assert {text.text: text.get("fill") for text in picture.iter("text")} == {"<b>&": svg.FAULT, "root": svg.INK}


def test_a_wide_proof_keeps_its_wrong_nodes_and_their_premises_and_stays_narrow():
    def node(label, *children, mark=None):
        return {"label": label * 40, "mark": mark, "children": list(children)}

    blamed = node("b", node("c", node("x")), node("d"), mark="wrong")
    picture = drawn("tree", tree=node("r", node("a", node("y")), blamed, mark="wrong"))
    assert [label[0] for label in words(picture)] == list("rabcd")
    assert float(picture.get("width")) < 400


def test_a_deep_term_is_cut_short():
    deep = "z"
    for _ in range(200):
        deep = term("s", deep)
    assert sorted(words(drawn("tree", term=deep))) == ["s"] * 60 + ["…"]


def test_a_plot_puts_a_larger_cost_higher():
    picture = drawn(
        "growth", unit="inferences", sizes=[1, 10, 100], solution=[1, 10, 100], yours=[1, 100], stopped=True
    )
    yours, solution = ([point.split(",") for point in line.get("points").split()] for line in picture.iter("polyline"))
    assert yours[0] == solution[0]
    assert yours[1] == [solution[1][0], solution[2][1]]
    assert "stopped" in words(picture)


ATOMS = st.text("ab<&\"'(_ ", max_size=3)
TERMS = st.recursive(
    st.none() | st.integers(-1, 5) | st.floats() | ATOMS,
    lambda inner: st.lists(inner, max_size=4) | st.builds(term, ATOMS, inner, inner),
    max_leaves=10,
)


@settings(max_examples=60)
@given(TERMS, TERMS)
def test_any_term_gives_a_well_formed_picture_or_none(value, other):
    for shape in ("blocks", "board", "map", "pegs", "tree"):
        picture = drawn(shape, term=value, goal=term("p", other, value), query=other, text=str(value))
        if picture is not None:
            assert picture.get("role") == "img"
            assert not any("style" in part.attrib for part in picture.iter())
