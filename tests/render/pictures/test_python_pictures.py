"""Graphs, boards, grids and constraint networks as SVG."""

from xml.etree import ElementTree

import pytest

from grader.checks.python._shared import csp_text
from grader.checks.python._spaces import notation
from grader.checks.python.search.notation import graph_exhibit
from grader.checks.python.search.shape import Shape
from grader.checks.python.search.task import Task
from grader.oracles import csp
from grader.oracles.graphs import Graph
from grader.render.pictures import cells, graph, network, queens

ODD = "<b>&"
TASK = Task("find", "berkeley", "any", None, True, "actions", Shape())
MOVES = {"S": (("G", "a", 2), ("G", "b", 1), ("S", "c", 0), (ODD, "d", 1)), "G": (("S", "e", 1),), ODD: ()}
MAP = csp.colouring(["A", ODD], [("A", ODD)], ["red", "blue"])


@pytest.mark.parametrize(
    ("shape", "exhibit", "words"),
    [
        (
            graph,
            graph_exhibit(TASK, Graph("S", ("G",), MOVES, {"S": 1}), MOVES["S"][1:2], MOVES["S"][:1]),
            {ODD, "h=1"},
        ),
        (graph, graph_exhibit(TASK, Graph("S", ("S",), {"S": ()}, {}), [], []), {"S"}),
        (queens, notation.queens_exhibit("", [(ODD, (1, 1, 0, 2)), ("alone", (0,))]), {ODD, "3"}),
        (cells, notation.states_exhibit("eight_puzzle", "", [(ODD, tuple(range(9)))]), {ODD, "8"}),
        (cells, csp_text.domains_exhibit(MAP, None, {"A": ["red"]}), {ODD, "before", "yours", "×"}),
        (network, csp_text.problem_exhibit(MAP), {ODD, "['red', 'blue']"}),
    ],
)
def test_it_is_well_formed_and_names_stay_text(shape, exhibit, words):
    drawing = ElementTree.fromstring(shape.draw(exhibit.picture.data))
    assert words <= set(drawing.itertext())
